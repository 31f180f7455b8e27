import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chromium } from '@playwright/test';
import { Random } from '../src/engine/core/random';
import { expect, holdAfter, KEY, labOf, test, wipe } from './fixtures';

const GRID = { sc: [5], dd: [2], episodes: 4, concurrency: 2 };

/** How many calls a finished run's episodes hold: what it would have made with no interruption. */
const callsNeeded = async (lab, id) => (await lab.report(id)).arms[0].calls.total;

/** Starts a run, and lets it get as far as having its two calls in flight unanswered. */
async function startAndHold(lab, model, options = {}) {
  const release = holdAfter(model, 10);
  const id = await lab.start(model.spec(GRID), options);
  await expect.poll(() => model.calls.length).toBe(12);
  return { id, release };
}

test('after a reload a run asks for its key, goes on mid-episode, and repeats only the calls in flight', async ({
  page,
  app,
  model,
  lab,
}) => {
  const { id, release } = await startAndHold(lab, model, { apiKey: KEY });
  await page.goto(`${app.url}#/run/${id}`);
  await page.reload();
  await expect(page.getByText('The run was interrupted')).toBeVisible();
  await expect(page.getByText('Held against the cap')).toBeVisible();
  release();

  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText(`A key for ${model.origin} is needed`)).toBeVisible();
  await page.getByLabel('API key').fill(KEY);
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible();
  expect(model.calls.length).toBe((await callsNeeded(lab, id)) + 2);
});

test('a crashed worker is replaced', async ({ page, model, lab }) => {
  const { id, release } = await startAndHold(lab, model, { apiKey: KEY });
  for (const worker of page.workers())
    await worker.evaluate(() => self.name === 'runner' && setTimeout(close));
  await expect.poll(() => model.calls.length).toBe(14);
  release();
  expect(await lab.wait(id)).toEqual({ status: 'done' });
  expect(model.calls.length).toBe((await callsNeeded(lab, id)) + 2);
});

test('a second tab watches without running, and takes over when the first closes', async ({
  page,
  context,
  app,
  model,
  lab,
}) => {
  const { id, release } = await startAndHold(lab, model);
  const second = await context.newPage();
  await second.goto(`${app.url}#/run/${id}`);
  await expect(second.getByText('Running', { exact: true })).toBeVisible();
  await labOf(second).resume(id);
  expect([model.calls.length, second.workers().length]).toEqual([12, 1]);

  await page.close();
  await expect.poll(() => model.calls.length).toBe(14);
  release();
  await expect(second.getByText('4 of 4 episodes', { exact: true })).toBeVisible();
  expect(model.calls.length).toBe((await callsNeeded(labOf(second), id)) + 2);
});

test('a pause from another tab lets calls in flight finish, and repeats none @slow', async ({
  context,
  app,
  model,
  lab,
}) => {
  const { id, release } = await startAndHold(lab, model);
  const second = await context.newPage();
  await second.goto(`${app.url}#/run/${id}`);
  await second.getByRole('button', { name: 'Pause' }).click();
  await expect(second.getByText('Waiting for the calls in flight')).toBeVisible();
  release();
  expect(await lab.wait(id)).toMatchObject({ status: 'paused', cause: 'user' });
  expect(model.calls.length).toBe(12);

  await lab.resume(id);
  await expect(second.getByText('Done', { exact: true })).toBeVisible();
  expect(model.calls.length).toBe(await callsNeeded(lab, id));
});

test('cancelling and removing stop a run at once', async ({ model, lab }) => {
  const { id } = await startAndHold(lab, model);
  await lab.cancel(id);
  expect((await lab.wait(id)).status).toBe('cancelled');
  expect((await lab.report(id)).notScoredBy).toEqual({ cancelled: 2 });
  await expect(lab.resume(id)).rejects.toThrow('cancelled');

  model.calls.length = 0;
  await lab.remove((await startAndHold(lab, model)).id);
  expect(await lab.list()).toEqual([{ id, kind: 'run' }]);
});

test("a run needs nothing from the page's thread, which a hidden tab throttles", async ({
  page,
  model,
  lab,
}) => {
  const { id, release } = await startAndHold(lab, model);
  // An open dialog stops the page's thread altogether.
  const opened = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(alert));
  const dialog = await opened;
  release();
  await expect.poll(() => model.calls.length).toBeGreaterThan(50);
  await dialog.dismiss();
  expect(await lab.wait(id)).toEqual({ status: 'done' });
});

test('the cap pauses a run, and raising it on the screen continues', async ({
  page,
  app,
  model,
  lab,
}) => {
  const id = await lab.start(model.spec({ ...GRID, budgetUsd: 0.04 }));
  await page.goto(`${app.url}#/run/${id}`);
  await expect(page.getByText('could pass the budget cap of $0.04')).toBeVisible();
  await expect(page.getByText('Expected in all')).toBeVisible();
  await page.getByLabel('Spending cap').fill('1');
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible();
  expect(model.calls.length).toBe(await callsNeeded(lab, id));
});

test('a cap can be lowered while the run goes on', async ({ model, lab }) => {
  const { id, release } = await startAndHold(lab, model);
  await lab.resume(id, { budgetUsd: 0.03 });
  release();
  expect(await lab.wait(id)).toMatchObject({ status: 'paused', cause: 'budget' });
});

test('a truncated prompt is shown as such, and its episode is retried from the screen', async ({
  page,
  app,
  model,
  lab,
}) => {
  const usage = { prompt_tokens: 256, completion_tokens: 1 };
  model.handle = (call) => call.reply(undefined, model.calls.length === 1 ? { usage } : {});
  await page.goto(`${app.url}#/run/${await lab.finish(model.spec(GRID))}`);
  await expect(page.getByText('(1 prompt truncated by the server)')).toBeVisible();
  await expect(page.getByRole('heading', { name: '3 of 3 episodes succeeded.' })).toBeVisible();
  await page.getByRole('button', { name: 'Retry 1 episode' }).click();
  await expect(page.getByRole('heading', { name: '4 of 4 episodes succeeded.' })).toBeVisible();
  await page.getByText('More', { exact: true }).click();
  await page.getByRole('link', { name: 'New run from this spec' }).click();
  await expect(page.getByLabel('Base URL')).toHaveValue(model.model.baseUrl);
  await expect(page.getByText('This spec came from')).toHaveCount(0);
});

/** Starts a run that fills the disk. The function that it gives makes room again. */
async function fillDisk({ page, app, model, lab }) {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: app.origin, quotaSize });
  // Chromium caches the room that it last saw, so the store is made anew under the limit.
  await setQuota(250_000);
  await wipe(page, app);
  // Each reply carries noise, which does not compress.
  model.handle = (call) => call.reply(undefined, { model: randomBytes(4000).toString('base64') });
  const id = await lab.start(model.spec({ ...GRID, episodes: 6 }));
  await page.goto(`${app.url}#/run/${id}`);
  await expect(page.getByText('The disk is full')).toBeVisible();
  expect(await lab.wait(id)).toMatchObject({ status: 'paused', cause: 'disk-full' });
  return { id, makeRoom: () => setQuota(1e9) };
}

test('a full disk pauses the run and says so, and no reply is lost', async ({
  page,
  app,
  model,
  lab,
}) => {
  const { id, makeRoom } = await fillDisk({ page, app, model, lab });
  await makeRoom();
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  expect(model.calls.length).toBe(await callsNeeded(lab, id));
});

test('a run can be cancelled and removed on a full disk @slow', async ({
  page,
  app,
  model,
  lab,
}) => {
  const { id } = await fillDisk({ page, app, model, lab });
  await lab.cancel(id);
  expect((await lab.wait(id)).status).toBe('cancelled');
  await lab.remove(id);
  expect(await lab.list()).toEqual([]);
});

test('killing the browser at random moments loses no saved reply', async ({
  app,
  model,
  launchOptions,
}, testInfo) => {
  test.setTimeout(240_000);
  const [concurrency, kills] = [3, process.env.FULL ? 20 : 3];
  const episodes = Math.ceil(1.5 * kills);
  const random = Random.seeded('kills');
  const open = async () => {
    const context = await chromium.launchPersistentContext(testInfo.outputPath('profile'), {
      ...launchOptions,
      serviceWorkers: 'block',
    });
    const session = await context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const { id } = processInfo.find(({ type }) => type === 'browser');
    const [page] = context.pages();
    await page.goto(app.url);
    return {
      context,
      lab: labOf(page),
      // The group is led by whatever Playwright started, which may be a wrapper script.
      group: Number(execFileSync('ps', ['-o', 'pgid=', '-p', String(id)])),
    };
  };

  // Every reply is marked with its call's number, which shows whose reply each step finally used.
  let [life, killAt, kill] = [0, 0, () => {}];
  model.handle = (call) => {
    call.life = life;
    const number = model.calls.length - 1;
    if (number === killAt) setTimeout(kill, random.below(25));
    setTimeout(() => call.reply(undefined, { model: `call-${number}` }), random.below(10));
  };

  for (; life < kills; life++) {
    killAt = model.calls.length + random.below(15);
    let due = false;
    kill = () => (due = true);
    const { context, lab, group } = await open();
    const closed = context.waitForEvent('close');
    kill = () => process.kill(-group, 'SIGKILL');
    if (due) kill();
    // A run that needs no key goes on by itself, so only the first life has to start it.
    if (life === 0)
      void lab.start(model.spec({ sc: [5], dd: [2], episodes, concurrency })).catch(() => {});
    await closed;
  }

  killAt = -1;
  const { context, lab } = await open();
  const [{ id }] = await lab.list();
  expect(await lab.wait(id)).toEqual({ status: 'done' });
  const [arm] = (await lab.report(id)).arms;
  expect(arm.successes).toBe(episodes);

  const used = new Set(arm.servedBy.map((server) => Number(/\d+/.exec(server)[0])));
  const wastedIn = (someLife) =>
    model.calls.filter((call, number) => call.life === someLife && !used.has(number)).length;
  for (let ended = 0; ended < kills; ended++)
    expect(wastedIn(ended)).toBeLessThanOrEqual(concurrency);
  expect([wastedIn(kills), used.size]).toEqual([0, arm.calls.total]);
  expect(await lab.verify(id)).toEqual({ episodes, mismatches: 0 });
  await context.close();
});
