// Run by itself, it fetches a browser while the other checks are at work.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';

/** The headless shell comes first, since tests run a third faster in it. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const OFF_PATH = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
const FIREFOX_OFF_PATH = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];

function find(names, offPath) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...offPath].find((path) => existsSync(path));
}

const findInstalled = () => find(NAMES, [...OFF_PATH, chromium.executablePath()]);

/** The path of Firefox, if there is one. `FIREFOX_PATH` is taken on trust, so that a wrong one fails the tests. */
export function findFirefox() {
  return process.env.FIREFOX_PATH || find(['firefox-esr', 'firefox'], FIREFOX_OFF_PATH);
}

const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

/** The path of a Chrome or Chromium, which is installed first if there is none. */
export function ensureBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen) {
    if (existsSync(chosen)) return chosen;
    throw new Error(`CHROME_PATH names ${chosen}, which does not exist.`);
  }
  if (!findInstalled()) {
    const downloaded = run('npx playwright install --no-shell chromium');
    if (!downloaded && process.getuid?.() === 0) {
      run(
        'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium-headless-shell',
      );
    }
  }
  const found = findInstalled();
  if (!found) throw new Error('No Chrome or Chromium found. Install one, or set CHROME_PATH.');
  return found;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(`Using ${ensureBrowser()}`);
