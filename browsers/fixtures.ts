import { writeFile } from 'node:fs/promises';
import { test as base, expect, labOf } from '../e2e/fixtures';
import { openFirefox } from './firefox';
import type { Tab } from './tab';
import { openWebKit } from './webkit';

const OPENERS = { firefox: openFirefox, webkit: openWebKit };

export const test = base.extend({
  /** One browser serves every test. Each test's app has a new origin, and so empty storage. */
  sharedTab: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use, { project }) => {
      const tab = await OPENERS[project.name]();
      await use(tab);
      await tab.close();
    },
    { scope: 'worker' },
  ],
  /** Opens the app, and leaves a screenshot of how the test ended. An uncaught error since the last load fails it. */
  tab: async ({ sharedTab, app }, use, testInfo) => {
    const listening =
      (load) =>
      async (...args) => {
        await load(...args);
        await sharedTab.evaluate(() => {
          window.uncaught ??= [];
          window.onerror = (message) => void window.uncaught.push(message);
          window.onunhandledrejection = ({ reason }) => window.uncaught.push(String(reason));
        });
      };
    const tab = {
      ...sharedTab,
      goto: listening(sharedTab.goto),
      reload: listening(sharedTab.reload),
    };
    // Storing the offline copy takes seconds, so only the tests that need it let it install.
    if (!testInfo.tags.includes('@offline')) app.suffixes['sw.js'] = '\nthrow new Error();';
    await tab.goto(app.url);
    await use(tab);
    await writeFile(testInfo.outputPath('end.png'), await tab.screenshot());
    expect(await tab.evaluate(() => window.uncaught)).toEqual([]);
  },
  lab: async ({ tab }, use) => use(labOf(tab)),
});

/** Goes to a route, and waits for its screen to hold the text and no other alert. */
export async function expectScreen(tab: Tab, route: string, text: string): Promise<void> {
  await tab.evaluate((hash) => void (location.hash = hash), route);
  await expect
    .poll(() => tab.evaluate(() => document.querySelector('main')?.innerText ?? ''))
    .toContain(text);
  const alerts = await tab.evaluate(() =>
    [...document.querySelectorAll('[role=alert]')].map((alert) => alert.textContent),
  );
  expect(alerts.filter((alert) => !alert.includes(text))).toEqual([]);
}
