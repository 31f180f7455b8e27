import { setTimeout as wait } from 'node:timers/promises';
import { expect, holdAfter, labOf, test } from './fixtures';

/** Six calls at once, and no more. */
const sixCalls = (model, modelFields = {}) =>
  model.spec({ episodes: 6, maxSteps: 1, concurrency: 6 }, modelFields, { loop: 'tools' });

test('a call that waits behind the runs of any tab does not time out @slow', async ({
  context,
  app,
  lab,
  model,
}) => {
  const release = holdAfter(model, 0);
  const ids = [await lab.start(sixCalls(model))];
  await expect.poll(() => model.calls.length).toBe(6);
  const other = await context.newPage();
  await other.goto(app.url);
  for (const tab of [lab, labOf(other)])
    ids.push(await tab.start(sixCalls(model, { timeoutSeconds: 2 })));
  await wait(4000);
  release();

  for (const id of ids) {
    expect(await lab.wait(id)).toEqual({ status: 'done' });
    expect((await lab.report(id)).scored).toBe(6);
    expect(await lab.exportText(id)).not.toContain('timed out');
  }
  expect(model.calls).toHaveLength(18);
});

test('a run that waits for a connection stops at once, and a closed tab frees its connections @slow', async ({
  context,
  app,
  lab,
  model,
}) => {
  holdAfter(model, 0);
  const other = await context.newPage();
  await other.goto(app.url);
  const holder = await labOf(other).start(sixCalls(model));
  await expect.poll(() => model.calls.length).toBe(6);

  for (const [stop, status] of [
    ['pause', 'paused'],
    ['cancel', 'cancelled'],
  ]) {
    const id = await lab.start(sixCalls(model));
    await wait(1000);
    await lab[stop](id);
    expect(await lab.wait(id)).toMatchObject({ status });
  }
  expect(model.calls).toHaveLength(6);

  await other.close();
  await expect.poll(() => model.calls.length).toBe(12);
  await lab.cancel(holder);
});
