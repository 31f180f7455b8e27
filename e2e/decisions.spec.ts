import { calling } from '../test/deciders';
import { refund, tauRun, wanted } from '../test/failures';
import { expectAccessible } from './access';
import { test } from './command';
import { download, drop, expect } from './fixtures';
import { fillModel } from './forms';

const RUNS = Array.from({ length: 8 }, (_, task) => tauRun(task, 1, [refund('OR-100')]));
const answering = (call) =>
  call.reply(
    calling(['refund_order', wanted(call.body.model === 'small' ? 'OR-200' : 'OR-100').kwargs]),
  );

test('dropped traces lead to a verdict on two models in four clicks, and to a regression set', async ({
  page,
  model,
  command,
}) => {
  model.handle = answering;
  await drop(page, { 'runs.json': JSON.stringify(RUNS) });
  await page.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('link', { name: 'Test a model on these traces' }).click();
  await page.locator('summary', { hasText: 'gpt-6-luna' }).last().click();
  for (const [arm, id] of ['large', 'small'].entries()) {
    const fields = page.locator(`[data-arm="${arm}"]`);
    await fillModel(fields, model);
    await fields.getByLabel('Model', { exact: true }).fill(id);
  }
  await expectAccessible(page, 'the form');
  await page.getByRole('button', { name: 'Start the run' }).click();

  await expect(
    page.getByRole('heading', { name: /"small".*did worse than "large".*of 8 cases/ }),
  ).toBeVisible();
  await expect(page.getByText(/single decisions, not whole conversations/)).toBeVisible();
  await expect(page.getByRole('article').first()).toContainText(
    /The key.*OR-100.*large\s+Right.*small\s+Wrong.*OR-200/s,
  );
  await expectAccessible(page, 'the result');

  await page.getByText('Export', { exact: true }).click();
  const file = await download(page, () =>
    page.getByRole('button', { name: 'Regression set' }).click(),
  );
  command.write('set.jsonl', file.buffer.toString());
  const { status, stdout } = await command.run('set.jsonl', '--json', '--require-success', '0.5');
  expect([status, JSON.parse(stdout).arms.map(({ right }) => right.k)]).toEqual([1, [8, 0]]);

  command.write(
    'set.jsonl',
    file.buffer
      .toString()
      .replace('"corrections":', '"marks":{"0":{"writes":{"0":"wrong"}}},"corrections":'),
  );
  const relabelled = await command.run('set.jsonl', '--json');
  expect(JSON.parse(relabelled.stdout).arms[0].right.k).toBe(7);
});
