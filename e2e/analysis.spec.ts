import { choose, download, expect, test } from './fixtures';

test('an adaptive search runs from its preset, and its operating point is confirmed on fresh seeds @slow', async ({
  page,
}) => {
  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByText('more for this question').click();
  await page.getByRole('link', { name: 'Adaptive search' }).click();
  await expect(page.getByLabel('Episodes in all')).toHaveValue('80');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('group', { name: 'Successes and failures by load' })).toBeVisible();
  await page.getByLabel('Success rate of the line').getByRole('link', { name: '90%' }).click();
  await expect(page.getByText('90% line')).toBeVisible();

  await page.getByLabel('Success target').getByRole('link', { name: '80%' }).click();
  await expect(
    page.getByText(/^The largest load that is known to meet 80% success is/),
  ).toBeVisible();
  await page.getByText('Confirm it on fresh seeds').click();
  await page.getByRole('button', { name: 'Run the confirmation' }).click();
  await expect(page.getByText(/onfirmed for 80% success .* of 14 fresh episodes/)).toBeVisible();
  await page.getByRole('link', { name: 'The run that proposed it' }).click();
  await expect(page.getByText(/onfirmed for 80% success .*\s+See its episodes/)).toBeVisible();
});

test('the cut preset blames the cut, and leads to the step where two arms part', async ({
  page,
  app,
  model,
}) => {
  await page.goto(`${app.url}#/setup?preset=collapse-cut`);
  await page.getByLabel('Provider').first().selectOption('openai-compatible');
  for (const [label, value] of Object.entries({
    'Base URL': model.model.baseUrl,
    Model: 'scripted',
    'Input price, $ per million tokens': '0,1',
    'Output price, $ per million tokens': '0.2',
  })) {
    await page.getByLabel(label, { exact: true }).first().fill(value);
  }
  await page.getByRole('button', { name: 'Use this model for every arm' }).click();
  await page.locator('summary', { hasText: 'cut, no briefing' }).click();
  await expect(page.getByLabel('Base URL').nth(1)).toHaveValue(model.model.baseUrl);
  await expect(page.getByLabel('Input price').nth(1)).toHaveValue('0.1');
  await page.getByRole('button', { name: 'Remove this arm' }).last().click();
  await page.getByLabel('Things to track').fill('10, 40');
  await page.getByLabel('Seeds per cell').fill('1');

  // The draft outlives a look at another screen.
  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await page.goBack();
  await expect(page.getByLabel('Base URL')).toHaveValue(model.model.baseUrl);
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });

  await expect(page.getByText('This may be the harness')).toHaveCount(0);
  await page.getByRole('link', { name: /^cut at 4,000/ }).click();
  await expect(page.getByRole('alert')).toContainText('1 of 1 failure coincided with a prompt cut');
  await expect(page.getByRole('alert')).toContainText('play the same tasks with no prompt cut');
  await expect(page.getByRole('link', { name: 'See one such episode' })).toHaveAttribute(
    'href',
    /episode\/3$/,
  );
  await page.getByRole('link', { name: 'Compare' }).click();
  await expect(page.getByRole('img', { name: 'Phase diagram of success by load' })).toHaveCount(2);
  await page.getByText('See where they part').first().click();
  await page.getByRole('link', { name: 'SC 40, DD 1, seed 1' }).first().click();
  await expect(
    page.getByText(/parts from episode 2 at step 0, where no cut\s+chose/),
  ).toBeVisible();
});

test('a CSV is analysed, and leaves as a figure and as a report that stand alone', async ({
  page,
  context,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  const csv =
    'arm;SC;DD;successes;n\r\n<b>x</b>;5;1;10;10\r\n<b>x</b>;20;1;9;10\r\n<b>x</b>;5;4;10;10\r\n<b>x</b>;20;4;0;10\r\n';
  await choose(page, 'Import', { name: 'mine.csv', mimeType: '', buffer: Buffer.from(csv) });
  await page.getByRole('dialog').getByRole('link', { name: 'Outcomes from mine.csv' }).click();
  const svg = await download(page, () => page.getByRole('button', { name: 'SVG' }).click());
  const png = await download(page, () => page.getByRole('button', { name: 'PNG' }).click());
  await page.getByRole('link', { name: 'Analysis' }).click();
  await expect(page.getByText('There is a cliff: success drops 100 points')).toBeVisible();
  await page.getByText('Export', { exact: true }).click();
  const html = await download(page, () =>
    page.getByRole('button', { name: 'Report, fit to print' }).click(),
  );

  expect([String(png.buffer.subarray(1, 4)), png.buffer.readUInt32BE(16) > 1000]).toEqual([
    'PNG',
    true,
  ]);
  expect(String(svg.buffer)).not.toMatch(/var\(|oklab|class=/);
  expect(String(svg.buffer)).toMatch(/fill="rgb\(27, 29, 33\)"[^>]*>9\/10</);
  const viewer = await context.newPage();
  const requests = [];
  viewer.on('request', (request) => requests.push(request.url()));
  for (const [type, { buffer }] of [
    ['image/svg+xml', svg],
    ['text/html', html],
  ]) {
    await viewer.goto(`data:${type};base64,${buffer.toString('base64')}`);
    await expect(viewer.getByText('9/10', { exact: true }).first()).toBeVisible();
    await expect(viewer.getByText('<b>x</b>').first()).toBeVisible();
  }
  await expect(viewer.getByText(/Rates rest on 40 scored episodes/)).toBeVisible();
  expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([]);
});

test('a published design shows the published cells, labelled, beside its own', async ({
  page,
  app,
  lab,
}) => {
  const { spec } = (await lab.presets()).find(({ id }) => id === 'published-dd-gate');
  await page.goto(
    `${app.url}#/run/${await lab.finish({ ...spec, episodes: 1, arms: [{ agent: { kind: 'oracle' } }] })}`,
  );
  await expect(page.getByText('published 1/10')).toBeVisible();
  await expect(page.getByText(/Effective State Load report/)).toBeVisible();
});
