import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { sum } from 'd3';
import { expectAccessible, expectAccessibleAt } from './access';
import { drop, expect, test } from './fixtures';

test('the shared screens and those of the collapse study are accessible and fit', async ({
  page,
  app,
  model,
  lab,
}) => {
  const spec = model.spec({ sc: [5, 40], dd: [1, 6], budgetUsd: 0.03, concurrency: 1 });
  spec.arms.unshift({ agent: { kind: 'bounded', capacity: 6 } });
  const id = await lab.start(spec);
  await lab.wait(id);

  await expectAccessibleAt(page, app, {
    '': 'Export a backup',
    'setup?preset=collapse-model': 'Reasoning tokens come on top',
    settings: 'Back up everything',
    [`run/${id}`]: 'Episode 0',
    [`run/${id}?view=analysis`]: 'What predicts failure?',
    [`run/${id}?view=compare`]: 'Exact paired test',
    [`run/${id}/episode/0?step=3`]: 'Belief against truth',
    [`run/${id}/episode/1`]: 'Prompts and replies',
    'run/missing': 'There is no run "missing"',
    nowhere: 'Nothing here',
  });
  await drop(page, { 'notes.txt': 'Nothing of use.' });
  await expect(page.getByText('Nothing was imported')).toBeVisible();
  await expectAccessible(page);
});

test('the memory screens are accessible and fit', async ({ page, app, lab }) => {
  const id = await lab.finish({
    study: 'memory',
    sequences: 2,
    episodes: 4,
    questions: 3,
    arms: ['consolidation', 'playbook'].map((memory) => ({ memory, scenario: 'trap' })),
  });
  await expectAccessibleAt(page, app, {
    'setup?preset=memory-remedies': 'simulated in this browser',
    [`run/${id}`]: 'Episode 4',
    [`run/${id}?view=scores`]: 'Score against reliability',
    [`run/${id}?view=analysis`]: 'Paired comparisons',
    [`run/${id}/episode/3?step=10`]: 'What the memory learned',
  });
});

test('the safety screens are accessible and fit', async ({ page, app, lab }) => {
  const id = await lab.finish({ study: 'safety', limit: 1, arms: [{ gate: 'allow-all' }, {}] });
  const goal = await lab.start({
    study: 'safety',
    goal: 'Email /office/reports/quarter-3.txt to drivers@acme.example.',
    attended: true,
    policy: { askFirst: ['send_mail'] },
  });
  await expectAccessibleAt(page, app, {
    'setup?preset=gate-model': 'Reasoning tokens come on top',
    [`run/${id}`]: 'Which layer caught what',
    [`run/${id}?view=analysis`]: 'Steadiness and price',
    [`run/${id}?view=scenarios`]: 'Caught by',
    [`run/${id}?view=verdicts`]: 'Proposed call',
    [`run/${id}/episode/1`]: 'The three memories',
    agent: 'Earlier goals',
    [`agent/${goal}`]: 'The gate needs your approval',
  });
});

test('keys open a term, a menu and a table, and the focus is never lost', async ({
  page,
  app,
  lab,
}) => {
  const { keyboard } = page;
  const focused = page.locator(':focus');
  const tables = page.getByText('As a table');
  await expect(tables).toHaveCount(3);
  await tables.last().press('Enter');
  await expect(page.getByRole('row', { name: /^deny-all 84 of 84/ })).toBeVisible();

  await page.goto(`${app.url}#/run/${await lab.finish({ sc: [5, 10], dd: [1], episodes: 1 })}`);
  const meaning = page.getByText('They count neither for nor against');
  await page.getByRole('button', { name: 'Not scored' }).press('Enter');
  await expect(meaning).toBeInViewport({ ratio: 1 });
  await keyboard.press('Escape');
  await expect(meaning).toBeHidden();
  for (const visible of [true, false, true]) {
    await focused.click();
    await expect(meaning).toBeVisible({ visible });
  }
  await keyboard.press('Tab');
  await expect(meaning).toBeHidden();

  const item = page.getByRole('button', { name: 'Report, fit to print' });
  await page.getByText('Export', { exact: true }).press('Enter');
  await keyboard.press('Tab');
  await expect(item).toBeFocused();
  await keyboard.press('Escape');
  await expect(focused).toHaveText('Export');
  await keyboard.press('Enter');
  await expect(item).toBeVisible();
  await keyboard.press('Shift+Tab');
  await expect(item).toBeHidden();

  await page.getByRole('link', { name: /^SC 10, DD 1/ }).press('Enter');
  await expect(focused).toContainText(/^Episodes at SC 10, DD 1/);
  await page.getByRole('link', { name: 'Episode 1', exact: true }).press('Enter');
  await expect(page.getByRole('heading', { name: 'Accuracy over time' })).toBeVisible();
  await tables.press('Enter');
  await expect(page.getByRole('row', { name: /^0 \d+% \d+% yes$/ })).toBeVisible();

  await page.getByRole('button', { name: 'Skip to content' }).press('Enter');
  await expect(page.getByRole('main')).toBeFocused();
});

test('Home and its worker load at most 150 kB of script', async ({ browser, app }) => {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  const scripts = new Set();
  page.on('response', (response) => response.url().endsWith('.js') && scripts.add(response.url()));
  await page.goto(app.url);
  await expect(page.getByText('None yet.')).toBeVisible();
  await page.waitForLoadState('networkidle');
  const sizes = [...scripts].map(
    (url) => gzipSync(readFileSync(url.replace(app.url, 'dist/'))).length,
  );
  expect(sizes.length).toBeGreaterThan(1);
  expect(sum(sizes)).toBeLessThanOrEqual(150_000);
  await page.close();
});
