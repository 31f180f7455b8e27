import { gunzipSync } from 'node:zlib';
import { IMPORT_LOCK } from '../src/workers/protocol';
import { drop, choose, download, expect, holdAfter, KEY, test, wipe } from './fixtures';

const SMALL = { title: 'Small', sc: [5, 10], dd: [1], episodes: 2 };

test('files dropped anywhere are told apart by content, and each is accounted for', async ({
  page,
  app,
  lab,
}) => {
  const id = await lab.finish(SMALL);
  const [steps, episodes, spec] = await Promise.all(
    ['paper-steps', 'paper-episodes', 'spec'].map((format) => lab.exportText(id, format)),
  );
  await page.goto(`${app.url}#/settings`);
  await drop(page, {
    'a.txt': steps.replace('"action_valid":true', '"action_valid":false'),
    'b.csv': episodes,
    c: spec,
    'd.json': '{"study":\n"collapse", "sc": 5}',
  });

  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText(
    /d\.json\s*The record that starts on line 1: sc: /,
  );
  await expect(dialog.getByText('b.csv: Read 4 lines')).toBeVisible();
  await dialog.getByRole('link', { name: 'Log of bounded' }).click();
  await page.getByRole('button', { name: 'Verify' }).click();
  await expect(page.getByRole('alert')).toContainText(
    "Episode 0, step 0 differs in the action's validity",
  );

  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByRole('link', { name: 'Saved: Small' }).click();
  await expect(page.getByLabel('Things to track')).toHaveValue('5, 10');
});

test('fault 18, without persistent storage the user is reminded, and a backup restores after eviction', async ({
  page,
  app,
  lab,
}) => {
  await page.addInitScript(() => {
    if (!navigator.storage) return;
    navigator.storage.persisted = async () => false;
    navigator.storage.persist = async () => !(window.wasAskedToPersist = true);
  });
  await page.reload();
  const id = await lab.finish(SMALL);
  const before = await lab.report(id);
  expect(await page.evaluate(() => window.wasAskedToPersist)).toBe(true);
  await expect(page.getByText('has not granted persistent storage')).toBeVisible();
  const backup = await download(page, () =>
    page.getByRole('button', { name: 'Export a backup' }).click(),
  );

  await wipe(page, app);
  await expect(page.getByText('None yet.')).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await choose(page, 'Restore', backup);
  await expect(page.getByRole('link', { name: 'Small' })).toBeVisible();
  expect(await lab.report(id)).toEqual(before);
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });
  const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

  test('with the network off, an export imports to the same report, replays, and the demo runs', async ({
    page,
    context,
    app,
    model,
    lab,
  }) => {
    const id = await lab.finish(model.spec(SMALL), { apiKey: KEY });
    const before = await lab.report(id);
    await page.goto(`${app.url}#/run/${id}`);
    await page.getByText('Export', { exact: true }).click();
    const file = await download(page, () =>
      page.getByRole('button', { name: 'Whole run' }).click(),
    );
    expect(String(gunzipSync(file.buffer))).not.toContain(KEY);

    await installed(page);
    app.close();
    model.close();
    await context.setOffline(true);
    await wipe(page, app);
    expect(await lab.list()).toEqual([]);
    await choose(page, 'Import', file);
    await page.getByRole('dialog').getByRole('link', { name: 'Small' }).click();
    expect(await lab.report(id)).toEqual(before);
    await page.getByRole('link', { name: 'Episode 0' }).click();
    await expect(page.getByText('Update the belief', { exact: true })).toBeVisible();
    await lab.finish(SMALL);

    await page.getByRole('link', { name: 'Home' }).click();
    await page.getByRole('button', { name: 'replay a recorded run' }).click();
    await expect(page.getByRole('heading', { name: /^SmolLM2/ })).toBeVisible();
    await page.getByRole('button', { name: 'Verify' }).click();
    await expect(page.getByText('every step matches')).toBeVisible();
  });

  test('an update waits for the run to end @slow', async ({ page, app, model, lab }) => {
    await installed(page);
    await page.reload();
    const release = holdAfter(model, 2);
    const id = await lab.start(model.spec());
    app.suffixes['sw.js'] = '\n// A newer version.';
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByText('It will wait until no run is going')).toBeVisible();

    release();
    expect(await lab.wait(id)).toEqual({ status: 'done' });
    expect((await lab.report(id)).arms[0].calls.total).toBe(model.calls.length);
    await Promise.all([
      page.waitForEvent('load'),
      page.getByRole('button', { name: 'Reload to update' }).click(),
    ]);
    await expect(page.getByRole('link', { name: /^scripted on/ })).toBeVisible();
  });
});

test('an import holds up no screen, and tells how it ended', async ({ page }) => {
  await page.evaluate((lock) => {
    // Imports queue behind this lock, so the dialog stays at "Importing…" until it is let go.
    void navigator.locks.request(lock, () => new Promise((resolve) => (window.letGo = resolve)));
  }, IMPORT_LOCK);
  await page.waitForFunction(() => window.letGo);
  await drop(page, { 'notes.txt': 'Nothing of use.' });
  await expect(page.getByText('Importing…')).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
  await page.evaluate(() => window.letGo());
  await expect(page.getByText('Nothing was imported')).toBeVisible();
});
