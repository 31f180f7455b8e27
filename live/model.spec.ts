/** A real model plays a small grid through the built page. See docs/reference/providers.md. */
import { writeFile } from 'node:fs/promises';
import { download, expect, test } from '../e2e/fixtures';

const { env } = process;

test('a real model plays a small grid', async ({ page, app, lab }) => {
  expect(env.LIVE_BASE_URL, 'Set LIVE_BASE_URL, such as http://127.0.0.1:8080/v1').toBeTruthy();
  expect(env.LIVE_MODEL, "Set LIVE_MODEL to the model's id").toBeTruthy();
  const model = {
    provider: env.LIVE_PROVIDER ?? 'openai-compatible',
    baseUrl: env.LIVE_BASE_URL,
    id: env.LIVE_MODEL,
    timeoutSeconds: 1800,
    ...JSON.parse(env.LIVE_MODEL_FIELDS ?? '{}'),
  };
  const spec = {
    sc: [5, 7],
    dd: [1, 2],
    episodes: 1,
    maxSteps: 8,
    concurrency: 1,
    budgetTokens: 400_000,
    arms: [{ agent: { kind: 'llm', model, maxOutputTokens: Number(env.LIVE_OUTPUT_CAP ?? 800) } }],
    ...JSON.parse(env.LIVE_SPEC_FIELDS ?? '{}'),
  };

  await page.goto(`${app.url}#/setup?spec=${encodeURIComponent(JSON.stringify(spec))}`);
  await page.getByLabel('API key').fill(env.LIVE_API_KEY ?? '');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page).toHaveURL(/#\/run\//);
  const [{ id }] = await lab.list();
  const ending = await lab.wait(id);

  await page.getByText('Export', { exact: true }).click();
  const { buffer } = await download(page, () =>
    page.getByRole('button', { name: 'Whole run' }).click(),
  );
  await writeFile('live-results/run.faultline.jsonl.gz', buffer);
  await page.screenshot({ path: 'live-results/run.png', fullPage: true });

  const episodes = await lab.episodes(id);
  console.table(
    episodes.map(({ task: { sc, dd }, outcome, steps, planLength, accuracy, validity, calls }) => {
      return {
        sc,
        dd,
        outcome: outcome?.cause ?? outcome?.status,
        steps,
        planLength,
        accuracy,
        validity,
        ...calls,
      };
    }),
  );

  // The model may play as badly as it likes. The harness must get every episode scored.
  expect(ending).toEqual({ status: 'done' });
  expect((await lab.report(id)).notScored).toBe(0);
  expect(await lab.verify(id)).toEqual({ episodes: episodes.length, mismatches: 0 });
});
