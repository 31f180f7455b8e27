import { setTimeout as wait } from 'node:timers/promises';
import { test } from './command';
import { expect, labOf } from './fixtures';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const capsOf = async (lab, id) => JSON.parse(await lab.exportText(id, 'spec'));

test('Resume in a second tab keeps a cap that the first has lowered @slow', async ({
  page,
  context,
  app,
  lab,
  model,
}) => {
  const id = await lab.start(model.spec({ episodes: 4, budgetUsd: 0.02 }));
  await lab.wait(id);
  const other = await context.newPage();
  await other.goto(`${app.url}#/run/${id}`);
  await expect(other.getByLabel('Spending cap')).toHaveValue('0.02');

  await page.goto(`${app.url}#/run/${id}`);
  await page.getByLabel('Spending cap').fill('0.001');
  await button(page, 'Resume').click();
  await expect(other.getByText('budget cap of $0.001')).toBeVisible();
  await expect(other.getByLabel('Spending cap')).toHaveValue('0.001');
  const calls = model.calls.length;
  await other.getByLabel('Token cap').fill('900000');
  await button(other, 'Resume').click();
  await expect
    .poll(() => capsOf(lab, id))
    .toMatchObject({ budgetUsd: 0.001, budgetTokens: 900_000 });
  await labOf(other).wait(id);
  expect(model.calls).toHaveLength(calls);
});

test('Confirm and Branch show their cost, and a cap that is cleared stays cleared', async ({
  page,
  app,
  lab,
  model,
}) => {
  const id = await lab.finish(
    model.spec({ sc: [5, 6], episodes: 12, target: 0.6, budgetUsd: 7 }, {}, { loop: 'tools' }),
  );
  for (const [route, opener, starter] of [
    [`run/${id}`, 'Confirm it on fresh seeds', 'Run the confirmation'],
    [`run/${id}/episode/0`, 'Branch from step 0', 'Start the branch'],
  ]) {
    await page.goto(`${app.url}#/${route}`);
    await page.getByText(opener).click();
    await expect(page.getByText(/^\$[\d.]+ to \$[\d.]+$/)).toBeVisible();
    await page.getByLabel('Spending cap').fill('');
    await page.getByLabel('Token cap').fill('1');
    await button(page, starter).click();
    await expect(page.getByText('budget cap of 1 token')).toBeVisible();
    const { budgetUsd, budgetTokens } = await capsOf(lab, page.url().split('/').at(-1));
    expect([budgetUsd, budgetTokens]).toEqual([undefined, 1]);
  }
});

test("time in the browser's queue does not count against the timeout, and the screen names that limit", async ({
  page,
  app,
  lab,
  model,
}) => {
  // The last of the 96 waits 3 s for a connection.
  model.handle = (call) => wait(200).then(() => call.reply());
  const spec = model.spec(
    { episodes: 96, maxSteps: 1, concurrency: 96 },
    { timeoutSeconds: 2 },
    { loop: 'tools' },
  );
  const id = await lab.start(spec);
  await page.goto(`${app.url}#/run/${id}`);
  await expect(page.getByText('only 6 calls at once, not 96')).toBeVisible();
  await lab.wait(id);
  expect([(await lab.report(id)).scored, model.calls.length]).toEqual([96, 96]);
  await expect(page.getByText('Held against the cap')).toHaveCount(0);
});

test('a server that reports no usage is not taken for an unknown price', async ({
  page,
  app,
  lab,
  model,
}) => {
  model.handle = (call) => call.reply(undefined, { usage: {} });
  await page.goto(`${app.url}#/run/${await lab.finish(model.spec({ budgetUsd: 1 }))}`);
  await expect(page.getByText('The server reports no token counts')).toBeVisible();
  await expect(page.getByText('Held against the cap')).toBeVisible();
  await expect(page.getByText('price unknown')).toHaveCount(0);
});

test('a spend that leaves out an arm is marked as partial, by the page and the command', async ({
  page,
  app,
  lab,
  model,
  command,
}) => {
  model.handle = (call) => call.reply(undefined, call.body.model === 'silent' ? { usage: {} } : {});
  const arms = ['scripted', 'silent'].map((id) => ({
    name: id,
    agent: { kind: 'llm', model: { ...model.model, id } },
  }));
  await page.goto(`${app.url}#/run/${await lab.finish(model.spec({ arms }))}`);
  await expect(page.getByText('Some replies came without token counts')).toBeVisible();
  await expect(page.getByText(/at least \$0\.\d+/)).toBeVisible();

  command.write('spec.json', model.spec({ arms, budgetUsd: 1 }));
  const { stderr } = await command.run('spec.json');
  expect(stderr).toMatch(/at least \$0\.\d+ and \S+ tokens \(some replies reported no usage\)/);
});
