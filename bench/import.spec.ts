import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { chromium } from '@playwright/test';
import { choose, expect, labOf, test } from '../e2e/fixtures';
import { megabytes, seconds, show } from './measure';

for (const size of [50, 500]) {
  test(`importing ${size} MB of the paper's step log`, async ({
    app,
    lab,
    launchOptions,
  }, testInfo) => {
    const sample = await lab.exportText(
      await lab.finish({ sc: [40], dd: [6], episodes: 10, arms: [{ agent: { kind: 'oracle' } }] }),
      'paper-steps',
    );
    const copies = Math.ceil((size * 1e6) / sample.length);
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
    show(
      `${size} MB import`,
      `${time.toFixed(1)} s for ${copies * 10} episodes`,
      'at most 12× the time for ten times the size',
    );

    show(
      'peak memory of the tab',
      `${await megabytes(context.browser(), 'VmHWM')} MB`,
      'under 1 GB',
    );
    await context.close();
    await rm(path);
  });
}
