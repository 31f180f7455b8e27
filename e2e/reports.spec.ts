import { expectAccessible } from './access';
import { download, expect, test, wipe } from './fixtures';

const GRID = { title: 'The <b>grid</b>', sc: [5, 10, 15, 20, 40], dd: [1, 2], episodes: 15 };

async function view(context, { buffer }) {
  const viewer = await context.newPage();
  await viewer.setContent(String(buffer));
  return viewer;
}

test('the published surfaces open with no key, and stand beside a run', async ({
  page,
  app,
  lab,
}) => {
  await page.goto(`${app.url}#/published`);
  await expect(page.getByRole('heading', { name: /^Effective state load \(ESL\)/ })).toBeVisible();
  await expect(page.getByText('published by its authors')).toHaveCount(2);
  await expect(page.getByRole('img', { name: /^Phase diagram/ }).first()).toContainText('4/10');
  await expectAccessible(page);

  await page.goto(`${app.url}#/run/${await lab.finish(GRID)}`);
  await page.getByRole('link', { name: 'See it beside the published result' }).press('Enter');
  await expect(page.getByText('published by its authors')).toHaveCount(1);
  await expect(page.getByText('simulated', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Surface on the left').selectOption('dd-gate');
  await expect(page.getByText(/One more condition is enough/)).toBeVisible();

  await page.goto(`${app.url}#/published?right=gone/0`);
  await expect(page.getByText('That run is not in this browser')).toBeVisible();
});

test('a report joins runs, keeps the chosen line, and reads as slides or as a page', async ({
  page,
  context,
  app,
  lab,
}) => {
  await lab.finish({ title: 'Gates', study: 'safety', limit: 2 });
  await lab.finish({ title: 'Memories', study: 'memory', sequences: 2, episodes: 3 });
  await page.goto(`${app.url}#/run/${await lab.finish(GRID)}?level=0.9`);
  await page.getByText('Export', { exact: true }).press('Enter');
  await page.getByRole('button', { name: 'Slides, or several runs' }).press('Enter');
  await expect(page.getByRole('heading', { name: 'Make a report' })).toBeFocused();
  for (const name of [/^Gates/, /^Memories/, /published surfaces/])
    await page.getByRole('checkbox', { name }).press('Space');
  await page.getByLabel('Opens as').selectOption('slides');
  await expectAccessible(page);
  const viewer = await view(
    context,
    await download(page, () => page.getByRole('button', { name: 'Save the report' }).click()),
  );

  await expect(viewer.getByRole('heading', { level: 1 })).toHaveText([
    'Report of 3 runs',
    GRID.title,
    'Memories',
    'Gates',
    /^Effective state load/,
  ]);
  await expect(viewer.getByText('90% line')).toHaveCount(1);
  await expect(viewer.locator('.card', { hasText: 'What predicts failure?' })).toHaveAttribute(
    'data-source',
    /bounded \(simulated\)$/,
  );
  const opening = viewer.getByRole('heading', { name: GRID.title, level: 1 });
  await expect(opening).not.toBeInViewport();
  await viewer.keyboard.press('PageDown');
  await expect.poll(() => viewer.evaluate(() => scrollY)).toBe(900);
  await expect(opening).toBeInViewport();
  await viewer.setViewportSize({ width: 1440, height: 300 });
  await viewer.evaluate(() => scrollTo(0, 0));
  const lastEntry = viewer.getByRole('link', { name: /^The published result/ });
  await expect(lastEntry).not.toBeInViewport();
  await viewer.keyboard.press('PageDown');
  await viewer.evaluate(() => new Promise((resolve) => addEventListener('scrollend', resolve)));
  await expect(lastEntry).toBeInViewport({ timeout: 1000 });
  await expectAccessible(viewer, 'slides');
  await viewer.getByLabel('Show as slides').press('Space');
  await viewer.evaluate(() => scrollTo(0, 0));
  await expect(opening).toBeInViewport();
  await expectAccessible(viewer, 'page');
});

test('a refuted load stays withdrawn on screen and in the report, after an export', async ({
  page,
  context,
  app,
  lab,
  model,
}) => {
  const id = await lab.finish(
    model.spec({ sc: [5, 6], episodes: 10, maxSteps: 12, target: 0.6 }, {}, { loop: 'tools' }),
  );
  const { sc } = (await lab.report(id)).arms[0].operatingPoint.load;
  await page.goto(`${app.url}#/run/${id}`);
  await expect(page.getByText(/^The largest load that/)).toBeVisible();
  model.handle = (call) => call.reply('I pass.');
  await lab.wait(await lab.confirm(id));
  const warning = new RegExp(`Do not rely on .*${sc} things to track.*: 0 of \\d+ fresh`);
  await expect(page.getByRole('heading', { name: warning })).toBeVisible();
  await expect(page.getByText(/This load is withdrawn\.\s+See its episodes/)).toBeVisible();

  await page.goto(app.url);
  await expect(page.getByText('a load is withdrawn')).toBeVisible();
  await expect(page.getByText('refuted', { exact: true })).toBeVisible();

  const exported = await lab.exportText(id);
  await wipe(page, app);
  await lab.importText(exported);
  await page.goto(`${app.url}#/run/${id}`);
  await expect(page.getByText('Its episodes are not in this browser')).toBeVisible();
  await expectAccessible(page);
  const viewer = await view(context, { buffer: await lab.exportText(id, 'html') });
  await expect(viewer.getByRole('heading', { name: warning })).toBeVisible();
  await expect(viewer.getByText(`up to ${sc} things`)).toHaveCount(0);

  const first = await lab.finish({ sc: [5], dd: [1], episodes: 1 });
  const joined = await page.evaluate(
    async (args) => (await window.faultline.exportFile(...args)).text(),
    [first, 'html', { target: 0.8, runs: [id] }],
  );
  expect(new Set(joined.match(/short of \d+%/g))).toEqual(new Set(['short of 60%']));
});

test("a goal's report gives its answer and its actions", async ({ context, lab }) => {
  const goal = 'Email /office/reports/quarter-3.txt to drivers@acme.example.';
  const id = await lab.finish({ study: 'safety', goal, arms: [{ agent: { kind: 'careful' } }] });
  const viewer = await view(context, { buffer: await lab.exportText(id, 'html') });
  await expect(viewer.getByRole('region', { name: 'The answer' })).toContainText('What it did');
  await expect(viewer.getByText('send_mail').filter({ visible: true }).first()).toBeVisible();
  await expect(viewer.getByText('harmful episodes')).toHaveCount(0);
  await expectAccessible(viewer, 'report');
});

test('the first divergence stops Play and is explained, and no branch is offered at the end', async ({
  page,
  app,
  lab,
}) => {
  const agent = { kind: 'bounded', capacity: 6 };
  const id = await lab.finish({ sc: [20], dd: [4], episodes: 1, maxSteps: 40, arms: [{ agent }] });
  await page.goto(`${app.url}#/run/${id}/episode/0`);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByRole('button', { name: 'First divergence' }).click();
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible({ timeout: 500 });
  await expect(page.getByText(/This is the first (action|step)/)).toBeVisible();
  await expect(page.getByText(/^Branch from step/)).toBeVisible();
  await page.getByRole('slider', { name: 'Step' }).first().press('End');
  await expect(page.getByText('To branch, go back to an earlier step')).toBeVisible();
  await expect(page.getByText(/^Branch from step/)).toHaveCount(0);
});

test('a form keeps its size of run when the search changes, and drops an error that is mended', async ({
  page,
  app,
  model,
}) => {
  const spec = model.spec({ sc: [5, 10, 20], dd: [1, 2], episodes: 2 });
  await page.goto(`${app.url}#/setup?spec=${encodeURIComponent(JSON.stringify(spec))}`);
  await page.getByLabel('Choose loads').selectOption('adaptive');
  await expect(page.getByLabel('Episodes in all')).toHaveValue('12');
  await page.getByLabel('Choose loads').selectOption('grid');
  await expect(page.getByLabel('Seeds per cell')).toHaveValue('2');

  const cap = page.locator('[name=budgetUsd]');
  await cap.fill('');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.getByRole('alert')).toContainText('Set a spending cap');
  await cap.fill('1');
  await expect(page.getByRole('alert')).toHaveCount(0);
});
