import { csvParse, mean } from 'd3';
import { expect, test } from './fixtures';

const NOISY = { sc: [10], dd: [2], noise: 'partial' };

test('a probe is marked apart from an error, and the jump to an invalid action skips it', async ({
  page,
  app,
  lab,
}) => {
  const id = await lab.finish({
    ...NOISY,
    episodes: 40,
    maxSteps: 10,
    arms: [{ agent: { kind: 'bounded', capacity: 8 } }],
  });
  const rows = csvParse(await lab.exportText(id, 'steps-csv'));
  const failuresOf = (episode) =>
    rows.filter((row) => row.episode === episode && row.valid === 'false');
  const isProbe = ({ probe }) => probe === 'true';
  const first = rows.find((row) => {
    const failures = failuresOf(row.episode);
    return isProbe(row) && failures[0] === row && !failures.every(isProbe);
  });
  const probes = failuresOf(first.episode).filter(isProbe);
  const errors = failuresOf(first.episode).filter((row) => !isProbe(row));

  await page.goto(`${app.url}#/run/${id}/episode/${first.episode}`);
  await page.getByRole('button', { name: 'First invalid action' }).click();
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue(errors[0].step);
  await expect(page.getByRole('button', { name: /^\d+ ✕/ })).toHaveCount(errors.length);
  await expect(page.getByRole('button', { name: /^\d+ ○.* probe/ })).toHaveCount(probes.length);
  const chart = page.getByRole('img', { name: 'Accuracy of the belief at each step' });
  const marksIn = async (path) => (await chart.locator(path).getAttribute('d')).match(/M/g).length;
  expect([await marksIn('.invalid'), await marksIn('.probe')]).toEqual([
    errors.length,
    probes.length,
  ]);

  await page.getByRole('slider', { name: 'Step' }).fill(first.step);
  await expect(page.getByLabel('Timeline')).toContainText(`○ ${first.action} (probe)`);
  await expect(page.getByText('○ Probe')).toBeVisible();
});

test('the CSV files give the accuracy over the facts shown, after their other columns', async ({
  lab,
  model,
}) => {
  const id = await lab.finish(model.spec({ ...NOISY, maxSteps: 3 }));
  const [{ shownAccuracy }] = await lab.episodes(id);
  const episodes = csvParse(await lab.exportText(id, 'csv'));
  const steps = csvParse(await lab.exportText(id, 'steps-csv'));
  expect(episodes.columns.slice(-2)).toEqual(['cost_usd', 'shown_accuracy']);
  expect(steps.columns.slice(-3)).toEqual(['cost_usd', 'shown_accuracy', 'probe']);
  expect(shownAccuracy).toBeGreaterThan(0);
  expect(Number(episodes[0].shown_accuracy)).toBe(shownAccuracy);
  expect(mean(steps, (step) => Number(step.shown_accuracy))).toBeCloseTo(shownAccuracy);
});
