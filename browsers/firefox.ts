import { launch } from 'puppeteer-core';
import { findFirefox } from '../scripts/browser.js';
import { WINDOW, type Tab } from './tab';

/** Playwright drives only its own patched Firefox. Puppeteer drives the one that people install. */
export async function openFirefox(): Promise<Tab> {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error('No Firefox found. Install it, or set FIREFOX_PATH.');
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: WINDOW,
    // Reporting every request to Puppeteer is slow.
    networkEnabled: false,
    // Or a release build ignores the settings server below.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    extraPrefsFirefox: {
      'app.normandy.enabled': false,
      'app.update.disabledForTesting': true,
      'datareporting.healthreport.uploadEnabled': false,
      'datareporting.policy.dataSubmissionEnabled': false,
      'datareporting.usage.uploadEnabled': false,
      'dom.push.connection.enabled': false,
      'extensions.systemAddon.update.enabled': false,
      'media.gmp-manager.updateEnabled': false,
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'toolkit.telemetry.enabled': false,
    },
  });
  const page = await browser.newPage();
  return {
    goto: async (url) => void (await page.goto(url)),
    reload: async () => void (await page.reload()),
    evaluate: (work, ...args) => page.evaluate(work, ...args),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}
