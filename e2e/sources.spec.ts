import { call, user } from '../test/traces';
import { expect, test } from './fixtures';

test('a source link marks the whole value, and moves to another of the same message', async ({
  page,
  app,
  lab,
}) => {
  const padding = Array.from({ length: 200 }, (_, line) => `line ${line}x`);
  const messages = [
    user('Close it.'),
    ...call('get_case', {}, { size: 1234, case_id: 123, padding, owner_id: 'OW-77' }),
    ...call('Read', { path: '/notes/a.txt' }, 'x = 1'),
    ...call('close_case', {
      case_id: 123,
      owner_id: 'OW-77',
      path: '/notes/a.txt',
      tag_id: 'TG-9',
    }),
  ];
  const [{ id }] = (await lab.importText(JSON.stringify({ messages }))).imported;
  await page.goto(`${app.url}#/audit/${id}/episode/0?step=2`);

  const [links, mark] = [page.getByRole('link', { name: /^A result/ }), page.locator('mark')];
  await links.nth(0).click();
  await expect(mark).toHaveText('123');
  expect(await mark.evaluate((element) => element.previousSibling.textContent)).toMatch(
    /"case_id": $/,
  );
  await links.nth(1).click();
  await expect(mark).toHaveText('OW-77');
  await expect(mark).toBeInViewport();
  await links.nth(2).click();
  await expect(mark).toHaveText('/notes/a.txt');
});
