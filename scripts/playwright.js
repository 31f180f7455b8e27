// Runs one Playwright project (e2e, live or bench) on a fresh production build.
import './install.js';
import { spawnSync } from 'node:child_process';

// These load only now, because the line above may have had to install them.
const { build } = await import('vite');
const { ensureBrowser } = await import('./browser.js');

const [project, ...rest] = process.argv.slice(2);
const env = { ...process.env, CHROME_PATH: ensureBrowser() };
// A profile needs the functions' names.
await build({ logLevel: 'warn', ...(env.PROFILE && { build: { minify: false } }) });

const command = ['node_modules/@playwright/test/cli.js', 'test', `--project=${project}`, ...rest];
process.exit(spawnSync(process.execPath, command, { env, stdio: 'inherit' }).status ?? 1);
