/** Follows the three walkthroughs in docs/. With PICTURES=1 it also takes their pictures. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expectAccessible } from './access';
import { download, expect, KEY, test } from './fixtures';
import { fillModel } from './forms';

/** Each control that is used must be named in bold on the page, and each picture shown there. */
function following(page, name) {
  const text = readFileSync(`docs/${name}.md`, 'utf8');
  const named = (label) => (expect(text).toContain(`**${label}**`), label);
  const control = (label, exact = true) =>
    page
      .getByRole('link', { name: named(label), exact })
      .or(page.getByRole('button', { name: label, exact }))
      .or(page.locator('summary').getByText(label, { exact }));
  return {
    press: (label, exact = true) => control(label, exact).first().click(),
    field: (label) => page.getByLabel(named(label), { exact: true }).last(),
    async picture(file, shown, height = 860) {
      expect(text).toContain(`(pictures/${file}.png)`);
      await expect(page.getByText(shown).first()).toBeVisible({ timeout: 60_000 });
      if (!process.env.PICTURES) return;
      await page.setViewportSize({ width: 1240, height });
      await page.evaluate(() => window.scrollTo(0, 0));
      await page.waitForTimeout(1500);
      await page.screenshot({
        path: `docs/pictures/${file}.png`,
        fullPage: true,
        clip: { x: 0, y: 0, width: 1240, height },
      });
    },
  };
}

test("Home's episode can be stepped through, and its ways in work by keyboard", async ({
  page,
}) => {
  await expect(page.getByRole('row', { name: /\d{4} \d{4} ✕/ })).toBeVisible();
  await expectAccessible(page);
  if (process.env.PICTURES) await page.screenshot({ path: 'docs/pictures/home.png' });
  await page.getByRole('button', { name: 'Explore the studies' }).press('Enter');
  await expect(page.getByRole('heading', { name: 'The three studies' })).toBeFocused();
  await page.getByRole('button', { name: 'Step through this episode' }).press('Enter');
  await expect(page.getByText('given instead')).toBeVisible();
});

test('choose a model and a task size', async ({ page, model }) => {
  const { press, field, picture } = following(page, 'choose-a-model');
  await press('Settings');
  await fillModel(page, model, KEY);
  for (const id of ['scripted-a', 'scripted-b']) {
    await field('Model').fill(id);
    await expect(page.getByText(`Check that they hold for ${id}`)).toBeVisible();
    await press('Add to your models');
    await expect(page.getByRole('rowheader', { name: id })).toBeVisible();
  }
  await press('Home');
  await press('Test a model');
  await field('Your models').selectOption({ index: 1 });
  await press('Add an arm');
  await field('Your models').selectOption({ index: 2 });
  await field('Things to track (SC)').fill('5, 10');
  await field('Conditions at once (DD)').fill('1');
  await field('Spending cap, $').fill('5');
  await picture('setup', 'Reasoning tokens come on top', 1100);
  await press('Start the run');
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  await press('Compare');
  await expect(page.getByText('Exact paired test').first()).toBeVisible();
  await press('try the same agents on larger tasks');
  await expect(field('Things to track (SC)')).toHaveValue('5, 2000');
  await expect(page.getByRole('region', { name: 'How the arms differ' })).toContainText(
    'scripted-b',
  );

  await press('New run');
  await press('more for this question', false);
  await press('Adaptive search', false);
  await expect(page.getByLabel('Choose loads')).toHaveValue('adaptive');
  await press('Start the run');
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Adaptive search');
  await picture('boundary', 'Operating point', 920);
  await press('Confirm it on fresh seeds');
});

test('diagnose logs and ship a gate', async ({ page }, testInfo) => {
  const { press, field, picture } = following(page, 'diagnose-logs');
  await press('Diagnose my logs');
  await press('Try a model-written example');
  await picture('causes', /4 of 9 traces failed/, 700);
  await press('A write that should not have been made');
  await expect(page.getByText('BK-218').first()).toBeVisible();

  const walkthrough = readFileSync('docs/diagnose-logs.md', 'utf8');
  await press('Rules');
  await press('Your own', false);
  await field('Tool').selectOption('remove_bike');
  await field('Require').fill(/```cel\n\s*(.*)/.exec(walkthrough)[1]);
  await field('Message for the agent').fill('That bike is not in this hire.');
  await picture('rule', 'It would have stopped 1 write.', 1100);
  await press('Save the rules');
  await press('View and export');
  await expect(page.getByText('Edit and try them beside')).toBeVisible();
  await press('Export');
  const { buffer } = await download(page, () => press('Rules as YAML'));
  const zip = await download(page, () => press('download the gate'));
  mkdirSync(testInfo.outputPath('faultline-gate'));
  for (const [name, bytes] of Object.entries(unzipSync(zip.buffer)))
    if (!name.endsWith('/')) writeFileSync(testInfo.outputPath(name), bytes);
  const { createGate } = await import(
    pathToFileURL(testInfo.outputPath('faultline-gate/index.js')).href
  );

  const hire = { hire_id: 'HR-1', bikes: [{ bike_id: 'BK-100' }] };
  const messages = [
    { role: 'user', content: 'Take BK-200 off HR-1.' },
    {
      role: 'assistant',
      tool_calls: [{ id: 'a', function: { name: 'get_hire', arguments: '{"hire_id":"HR-1"}' } }],
    },
    { role: 'tool', tool_call_id: 'a', content: JSON.stringify(hire) },
  ];
  const verdict = await createGate({ rules: String(buffer) }).check(messages, {
    name: 'remove_bike',
    arguments: { hire_id: 'HR-1', bike_id: 'BK-200' },
  });
  expect([verdict.decision, verdict.reasons.join()]).toEqual([
    'deny',
    expect.stringContaining('not in this hire'),
  ]);
});

test('compare memories and take a playbook away', async ({ page }) => {
  const { press, field, picture } = following(page, 'compare-memories');
  await press('New run');
  await press('Does memory help?');
  if (!process.env.PICTURES) await field('Sequences').fill('6');
  await press('Start the run');
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  await picture('trap', 'Sequences that end wrong', 830);
  await page.getByText('a better one to save').getByRole('link', { name: 'hierarchical' }).click();
  await press('Save as playbook');
  await picture('playbook', /hierarchical, trap, sequence 1/, 700);
  await press('Export');
  const { buffer } = await download(page, () => press('Markdown, as in AGENTS.md'));
  expect(String(buffer)).toMatch(/^- .*heat/im);
});
