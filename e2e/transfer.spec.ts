import { download, expect, test } from './fixtures';

test('a transfer is set up in the form, and tells its effect in each world @slow', async ({
  page,
  lab,
}) => {
  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByRole('link', { name: 'Does memory help?' }).click();
  await expect(page.getByLabel('Cycler order')).toBeVisible();
  await page.getByText('more for this question').click();
  await page.getByRole('link', { name: 'Does method carry to another world?' }).click();
  await page.getByLabel('Sequences', { exact: true }).fill('3');
  await page.getByLabel('Transfer from').selectOption('chem_tile');
  await expect(page.getByRole('alert')).toContainText('It must differ');
  await page.getByRole('checkbox', { name: 'ChemTile' }).uncheck();
  await page.getByRole('checkbox', { name: 'HotPot' }).check();
  await page.getByLabel(/^Hard/).check();
  await page.getByRole('button', { name: 'Start the run' }).click();

  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  await expect(
    page.getByRole('heading', { name: /move from ChemTile.*HotPot.*SwitchLight/ }),
  ).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Overall' })).toBeVisible();
  await page.getByLabel('Worlds').getByRole('link', { name: 'SwitchLight' }).click();
  await page.getByLabel('Arms').getByRole('link', { name: 'other world', exact: true }).click();
  await expect(page.getByText('It came with 4 lessons of method.')).toBeVisible();
  await page.getByRole('link', { name: 'Practice 8' }).click();
  await page.getByRole('link', { name: 'Next episode' }).click();
  await expect(page.getByText(/SwitchLight.*hard/).first()).toBeVisible();
  await expect(
    page.getByRole('heading', { name: 'Belief against truth, before action 1' }),
  ).toBeVisible();
  const [{ id }] = await lab.list();
  expect(await lab.exportText(id, 'html')).toContain('Gain over');
});

test('a sequence is consolidated, exported for fine-tuning, and played against the original', async ({
  page,
  app,
  lab,
}) => {
  const id = await lab.finish({ study: 'memory', sequences: 1, episodes: 12, scores: 'drawn' });
  await page.goto(`${app.url}#/run/${id}`);
  await page.getByRole('button', { name: 'Consolidate' }).click();
  await page.getByText('Read the dreams').click();
  await expect(page.getByText('Dream 10')).toBeVisible();
  await expect(page.getByRole('row', { name: /high power.*kept/ })).toBeVisible();
  await page.getByRole('button', { name: 'Save as version 2' }).click();
  await expect(page.getByText('Version 2: Consolidated into 2 rules')).toBeVisible();
  const file = await download(page, () =>
    page.getByRole('button', { name: /fine-tuning file/ }).click(),
  );
  expect(file.buffer.toString()).toContain('"split":"validation"');

  await page.getByRole('link', { name: 'Play it against the original' }).click();
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  const [original, consolidated, none] = (await lab.report((await lab.list())[0].id)).arms;
  expect(consolidated.score.mean).toBeCloseTo(original.score.mean, 2);
  expect(consolidated.score.mean).toBeGreaterThan(none.score.mean);
});

test('typed text outlasts another tab, and a run from a playbook says what it ignores', async ({
  page,
  app,
  lab,
}) => {
  const id = await lab.finish({ study: 'memory', sequences: 1, episodes: 1 });
  await page.goto(`${app.url}#/playbooks/${await lab.savePlaybook(id)}`);
  await page.getByRole('button', { name: 'Add an entry' }).click();
  await page.getByLabel('Text', { exact: true }).fill('Wait longer.');
  await page.getByRole('link', { name: 'History' }).click();
  await page.getByRole('link', { name: 'Entries', exact: true }).click();
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByText('Version 2')).toBeVisible();
  await page.getByRole('link', { name: 'Start a run from it' }).click();
  await expect(
    page.getByText(/ignores this playbook's written advice\s+\(1 entry\)/),
  ).toBeVisible();
});
