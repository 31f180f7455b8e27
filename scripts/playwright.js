// Runs one Playwright project on a fresh production build. Firefox, where it is installed, runs beside e2e.
import './install.js';
import { spawnSync } from 'node:child_process';

// These load only now, because the line above may have had to install them.
const { build } = await import('vite');
const { ensureBrowser, findFirefox } = await import('./browser.js');

const [project, ...rest] = process.argv.slice(2);
const env = { ...process.env };
if (project !== 'firefox' && project !== 'webkit') env.CHROME_PATH = ensureBrowser();
const projects = [`--project=${project}`];
if (project === 'e2e') {
  if (findFirefox()) projects.push('--project=firefox');
  else console.log('Skipping the Firefox tests: install Firefox, or set FIREFOX_PATH.');
}
// A profile needs the functions' names.
await build({ logLevel: 'warn', ...(env.PROFILE && { build: { minify: false } }) });

const command = ['node_modules/@playwright/test/cli.js', 'test', ...projects, ...rest];
process.exit(spawnSync(process.execPath, command, { env, stdio: 'inherit' }).status ?? 1);
