import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';

/**
 * A Chromium that Playwright holds only during each `visit`. While attached, its debugger copies every request
 * and stops each new worker, which no user's browser does.
 */
export async function launchUnwatched(url, profile) {
  const flags = ['--headless', '--no-sandbox', '--ignore-certificate-errors'];
  const child = spawn(
    process.env.CHROME_PATH ?? chromium.executablePath(),
    [...flags, '--remote-debugging-port=0', `--user-data-dir=${profile}`, url],
    { detached: true, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const address = await new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', () => reject(new Error('Chromium did not start.')));
    createInterface(child.stderr).on('line', (line) => {
      if (line.startsWith('DevTools listening')) resolve(line.split(' ').at(-1));
    });
  });
  return {
    async visit(use) {
      const browser = await chromium.connectOverCDP(address);
      const [page] = browser.contexts()[0].pages();
      await page.waitForFunction(() => window.faultline);
      // A first visit copies the app for offline use, which is over before a user has filled in a form.
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      return use(page).finally(() => browser.close());
    },
    close: () => process.kill(-child.pid),
  };
}
