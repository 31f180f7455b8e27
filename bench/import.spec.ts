import { createWriteStream, readFileSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { chromium } from '@playwright/test';
import { choose, expect, labOf, test } from '../e2e/fixtures';
import { seconds, show } from './measure';

const BYTES = 500e6;

/** The peak resident memory of a process, which only Linux tells. */
const peakMegabytes = (pid) =>
  /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1000;

test("importing 500 MB of the paper's step log", async ({ app, lab, launchOptions }, testInfo) => {
  const sample = await lab.exportText(
    await lab.finish({ sc: [40], dd: [6], episodes: 10, arms: [{ agent: { kind: 'oracle' } }] }),
    'paper-steps',
  );
  const copies = Math.ceil(BYTES / sample.length);
  const path = testInfo.outputPath('steps.jsonl');
  await mkdir(testInfo.outputDir, { recursive: true });
  await pipeline(function* () {
    for (let copy = 0; copy < copies; copy++)
      yield sample.replaceAll('"run_id":"', `"run_id":"${copy}-`);
  }, createWriteStream(path));

  const context = await chromium.launchPersistentContext(
    testInfo.outputPath('profile'),
    launchOptions,
  );
  const [page] = context.pages();
  await page.goto(app.url);
  const time = await seconds(async () => {
    await choose(page, 'Import', path);
    await page.getByRole('heading', { name: 'Imported', exact: true }).waitFor({ timeout: 0 });
  });
  const [{ id }] = await labOf(page).list();
  expect((await labOf(page).report(id)).scored).toBe(copies * 10);
  show('500 MB import', `${time.toFixed(0)} s for ${copies * 10} episodes`);

  if (process.platform === 'linux') {
    const session = await context.browser().newBrowserCDPSession();
    const renderers = (await session.send('SystemInfo.getProcessInfo')).processInfo.filter(
      ({ type }) => type === 'renderer',
    );
    show(
      'peak memory of the tab',
      `${Math.max(...renderers.map(({ id }) => peakMegabytes(id))).toFixed(0)} MB`,
    );
  }
  await context.close();
  await rm(path);
});
