import { readFileSync } from 'node:fs';
import { call, DIALECTS, user } from '../test/traces';
import { expectAccessible, expectAccessibleAt } from './access';
import { choose, download, expect, KEY, test } from './fixtures';
import { fillModel } from './forms';

const fileOf = (name, content) => ({ name, mimeType: '', buffer: Buffer.from(content) });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function openExample(page, app) {
  await page.goto(`${app.url}#/audit`);
  await button(page, 'Try a model-written example').click();
  await expect(
    page.getByText(
      'A suspect argument, such as an id that the agent never saw, was found in 4 of 11 writes, in 4 of 9 traces.',
    ),
  ).toBeVisible();
  await link(page, 'Writes').click();
}

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('deflate and zstd logs are read offline @slow', async ({ page, app, lab }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.reload();
    app.close();
    await page.context().setOffline(true);
    for (const log of [
      DIALECTS['Inspect eval, deflate'],
      readFileSync('samples/inspect-zstd.eval'),
    ]) {
      await choose(page, 'Import', fileOf('loans.eval', log));
      await expect(page.getByText('Read 1 trace with 2 tool calls.')).toBeVisible();
      await button(page, 'Close').click();
      await lab.remove((await lab.list())[0].id);
      await page.goto(app.url);
    }
  });
});

test('a dropped log leads to its flagged write, its source, a correction and an export', async ({
  page,
  app,
  lab,
}) => {
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await choose(page, 'Import', fileOf('loans.eval', DIALECTS['Inspect eval, zstd']));
  await expect(page.getByText('Read 1 trace with 2 tool calls.')).toBeVisible();
  await button(page, 'Close').click();
  await link(page, 'Writes').click();
  const write = page.getByRole('article').first();
  await expect(write).toContainText(/renew_loan.*flagged.*CP-9.*Invented/s);
  const [{ id }] = await lab.list();
  await expect(link(page, 'Draft a workflow from these traces')).toHaveAttribute(
    'href',
    `#/workflows?traces=${id}`,
  );

  await write.getByRole('link', { name: 'The user, message 0' }).click();
  await expect(page.getByText('Step 1 of 2')).toBeVisible();
  await expect(page.locator('mark')).toHaveText('LN-100');
  await button(page, 'Previous step').click();
  await expect(page.getByText('This call only reads')).toBeVisible();
  await link(page, '← loans.eval').click();

  await link(page, 'Tools').click();
  await page.getByRole('checkbox', { name: 'get_loan' }).check();
  await expect(
    page.getByText(
      'A suspect argument, such as an id that the agent never saw, was found in 1 of 2 writes',
    ),
  ).toBeVisible();
  await page.reload();
  await expect(page.getByRole('checkbox', { name: 'get_loan' })).toBeChecked();

  await page.getByText('Export', { exact: true }).click();
  const { name, buffer } = await download(page, () => button(page, 'Findings as CSV').click());
  expect([name, String(buffer)]).toEqual([
    `${id}.findings.csv`,
    expect.stringContaining('copy_id,CP-9,true,,,invented'),
  ]);

  page.once('dialog', (dialog) => dialog.accept());
  await page.getByText('More', { exact: true }).click();
  await button(page, 'Delete the traces').click();
  await expect(page.getByRole('heading', { name: "Audit your agent's traces" })).toBeVisible();
  expect(await lab.list()).toEqual([]);
  expect(requests.filter((url) => !url.replace(/^blob:/, '').startsWith(app.origin))).toEqual([]);
});

test('a model reviews the writes after its cost is shown, and is reported apart', async ({
  page,
  app,
  model,
  lab,
}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  model.handle = async (asked) => {
    await released;
    const verdict = /review\n.*card_09fe/.test(asked.user) ? 'wrong' : 'right';
    asked.reply(JSON.stringify({ reason: 'Scripted.', verdict }));
  };
  await openExample(page, app);
  await link(page, 'See what it would cost').click();
  await fillModel(page, model, KEY);
  await expect(page.getByText(/^\$[\d.]+ to \$[\d.]+$/)).toBeVisible();
  expect(model.calls).toEqual([]);

  await button(page, 'Ask the model').click();
  await link(page, 'Tools').click();
  await expect(page.getByText('Which tools write')).toBeVisible();
  await page.goBack();
  await expect(button(page, 'Stop')).toBeVisible();
  release();
  await expect(page.getByText('No write is left to ask this model about.')).toBeVisible();
  await link(page, 'Writes').click();
  await expect(page.getByRole('region', { name: 'Checks' })).toContainText(
    /1\s+of 9\s+called wrong/s,
  );
  expect(model.calls.map(({ headers }) => headers.authorization)).toEqual(
    Array(9).fill(`Bearer ${KEY}`),
  );
  expect(
    await lab.exportText((await lab.list()).find(({ kind }) => kind === 'traces').id),
  ).not.toContain(KEY);
});

test('a review is a run: it keeps its cap, can be stopped, opens, and goes with its traces @slow', async ({
  page,
  app,
  lab,
  model,
}) => {
  const answer = (asked) => asked.reply('{"reason": "It was asked for.", "verdict": "right"}');
  model.handle = (asked) => model.calls.length <= 2 && answer(asked);
  await openExample(page, app);
  const [{ id }] = await lab.list();
  await link(page, 'See what it would cost').click();
  await fillModel(page, model);
  await page.getByLabel('Spending cap').fill('0.25');
  await button(page, 'Ask the model').click();
  await expect.poll(() => model.calls.length).toBe(6);
  await button(page, 'Stop').click();
  await expect(page.getByText('Waiting for the calls in flight')).toBeVisible();
  await button(page, 'Drop the calls in flight').click();
  await expect(page.getByText('Cancelled on request.')).toBeVisible();

  await page.reload();
  await expect(page.getByLabel('Spending cap')).toHaveValue('0.25');
  await expect(page.getByText('Held against the cap')).toBeVisible();
  await expectAccessible(page);
  model.handle = answer;
  expect(await lab.reviewTraces(id, { model: model.model })).toEqual({
    answered: 7,
    unanswered: 0,
  });

  await link(page, 'Review by scripted').click();
  await expect(page.getByText('scripted calls 0 of 9 writes wrong')).toBeVisible();
  await page.getByRole('table').getByRole('link').first().click();
  await page.getByText('Was it the right object?').click();
  await expect(page.getByText('# Call to review')).toBeVisible();
  await lab.remove(id);
  expect(await lab.list()).toEqual([]);
});

test('markup in a trace stays text', async ({ page, app, lab }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const messages = [user(markup), ...call(`send_${markup}`, { [markup]: markup }, markup)];
  const [{ id }] = (await lab.importText(JSON.stringify({ id: markup, messages }), markup))
    .imported;
  for (const path of [id, `${id}/episode/0`]) {
    await page.goto(`${app.url}#/audit/${path}`);
    await expect(page.getByRole('article')).toContainText(markup);
    await expect(page.locator('main img')).toHaveCount(0);
  }
});

test("the audit's screens are accessible and fit", async ({ page, app, lab }) => {
  await openExample(page, app);
  const [{ id }] = await lab.list();
  await expectAccessibleAt(page, app, {
    [`audit/${id}`]: 'Why they failed',
    [`audit/${id}?view=traces&cause=wrong-arguments`]: 'a passing run of the same task',
    [`audit/${id}?view=model&about=failures`]: 'At most this many',
    [`audit/${id}?view=writes`]: 'No request, instruction or result',
    [`audit/${id}?view=load`]: 'Consistency',
    [`audit/${id}?view=traces`]: 'Invoice, try 3',
    [`audit/${id}?view=tools`]: 'Which tools write',
    [`audit/${id}?view=model`]: 'Name a model',
    [`audit/${id}/episode/4?step=3&of=3&message=3&mark=BK-218`]: 'It belongs to hire HR-1187',
    'audit/traces-gone': 'Cannot open this set of traces',
    audit: 'Your traces',
  });
});
