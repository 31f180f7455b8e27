import { choose, expect, test } from './fixtures';

test('an imported scenario set links to a setup that uses it', async ({ page, lab }) => {
  await choose(page, 'Import', 'samples/v1.scenarios.json');
  await page.getByRole('dialog').getByRole('link', { name: 'Front desk' }).click();
  const [{ id }] = await lab.list();
  await expect(page.getByText('This spec came from a link')).toBeVisible();
  const spec = JSON.parse(decodeURIComponent(page.url().split('#/setup?spec=')[1]));
  expect(spec).toEqual({ study: 'safety', scenarios: id });
  expect(await lab.episodes(await lab.finish(spec))).toHaveLength(4);
});

test('documents are typed, added from files and removed in Settings', async ({ page, app }) => {
  const markup = '<b id=injected>Rota</b>';
  const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page.goto(`${app.url}#/settings`);
  await page.getByText('Add a document').click();
  await page.getByLabel('Document title').fill(markup);
  await page.getByLabel('Document text').fill('Zoë is on the desk.');
  await page.getByRole('button', { name: 'Add document' }).click();
  await choose(page, 'Add text or Markdown files', [file('empty.txt', ''), file('a.md', '# A')]);
  const rows = page.getByRole('list', { name: 'Your documents' }).getByRole('listitem');
  await expect(rows).toContainText([markup, 'a.md']);
  await expect(page.getByRole('alert')).toContainText('empty.txt');
  const remove = page.getByRole('button', { name: 'Remove a.md' });
  page.once('dialog', (dialog) => dialog.dismiss());
  await remove.click();
  page.once('dialog', (dialog) => dialog.accept());
  await remove.click();
  await expect(rows).toHaveCount(1);
});
