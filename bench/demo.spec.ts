import { expect, test } from '../e2e/fixtures';
import { median, show, wipeAndTime } from './measure';

test('the demo, from the click to its finished figure', async ({ page, app }) => {
  const times = await wipeAndTime(page, app, 5, async () => {
    await page.getByRole('button', { name: 'Run the demo' }).click();
    await page.waitForFunction(() => document.querySelector('h1 + .tag')?.textContent === 'Done');
  });
  await expect(page.getByText('240 of 240')).toBeVisible();
  show('collapse-demo, median of 5', `${median(times).toFixed(2)} s`, 'under 5 s');
});
