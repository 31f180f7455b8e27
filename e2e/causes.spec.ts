import { FAILURES, tauRun } from '../test/failures';
import { choose, drop, expect, test } from './fixtures';

test('a dropped log opens on its causes, and each leads to its step', async ({ page }) => {
  await drop(page, { 'runs.json': JSON.stringify(FAILURES) });
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('heading', { name: /^5 of 6 traces failed/ })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Error: … is … days old' })).toBeVisible();
  await page.getByRole('link', { name: 'The right write, with wrong arguments' }).click();
  await expect(page.getByRole('row', { name: 'card_id card_2 card_1' })).toBeVisible();
  await page.getByRole('link', { name: 'at step 0' }).click();
  await expect(page.getByRole('heading', { name: 'Why it failed' })).toBeVisible();

  await page.getByPlaceholder('Add a label').fill('wrong card');
  await page.getByRole('button', { name: 'Dismiss' }).last().click();
  await expect(page.getByRole('button', { name: 'Count it again' })).toBeVisible();
  await page.getByRole('link', { name: /^←/ }).click();
  await expect(page.getByRole('link', { name: '1 failure dismissed' })).toBeVisible();
  await page.getByRole('link', { name: 'wrong card · 1' }).click();
  await expect(page.getByRole('cell', { name: 'Failure: dismissed' })).toBeVisible();
  await page.getByLabel('Label', { exact: true }).selectOption('');
  await page.getByLabel('Search').pressSequentially('45 days');
  await expect(page.getByText('1 trace', { exact: true })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Task c' })).toBeVisible();
});

test('a log with no outcomes is given them, and compared with another', async ({ page, lab }) => {
  await lab.importText(JSON.stringify([tauRun('b', 1, [])]), 'newer.json');
  await drop(page, {
    'chats.json': JSON.stringify(
      FAILURES.map(({ task_id, traj }) => ({ task_id, messages: traj })),
    ),
  });
  await page.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('link', { name: 'Causes' }).click();
  await choose(page, 'Add them from a file', {
    name: 'outcomes.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('task,success\nb,false\nc,false'),
  });
  await expect(page.getByRole('heading', { name: /^2 of 2 traces failed/ })).toBeVisible();
  await page.getByRole('link', { name: 'Compare' }).click();
  await expect(page.getByText('does better on 1 and worse on 0')).toBeVisible();
});

test("a model's quote and its lessons lead back to the trace", async ({
  page,
  app,
  lab,
  model,
}) => {
  const [{ id }] = (await lab.importText(JSON.stringify(FAILURES.slice(0, 2)))).imported;
  const changes = [{ op: 'add', section: 'pitfalls', text: 'Check the card.' }];
  model.handle = (call) =>
    call.reply(
      JSON.stringify({
        reason: 'The other card.',
        message: 1,
        quote: 'card_2',
        insights: ['Check.'],
        changes,
      }),
    );
  for (const about of ['failures', 'lessons'])
    await lab.reviewTraces(id, { model: model.model, about });

  await page.goto(`${app.url}#/audit/${id}?view=traces&cause=wrong-arguments`);
  await expect(page.getByText('The other card.')).toBeVisible();
  await page.getByRole('link', { name: 'Message 1' }).click();
  await expect(page.getByLabel('Conversation').locator('.source')).toContainText('card_2');

  await page.goto(`${app.url}#/audit/${id}?view=model`);
  await page.getByRole('link', { name: 'What do the failures teach?' }).click();
  await page.getByRole('button', { name: 'Save as playbook' }).click();
  await page.getByRole('link', { name: 'trace 1' }).click();
  await expect(page.getByRole('heading', { name: 'Why it failed' })).toBeVisible();
});
