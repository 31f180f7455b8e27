import { readFileSync } from 'node:fs';
import { FAILURES } from '../test/failures';
import { listen } from '../test/listen';
import { expectAccessible } from './access';
import { expect, test, wipe } from './fixtures';

const open = (page) => page.getByRole('button', { name: 'Open', exact: true });
const SHARED = { 'access-control-allow-origin': '*' };

test('a link names its host, and fetches with no credentials only after a click', async ({
  page,
  app,
}) => {
  const asked = [];
  const host = await listen(({ url, headers }, response) => {
    asked.push(headers);
    if (url === '/AGENTS.md')
      return response.writeHead(200, { ...SHARED, 'content-type': 'text/html' }).end('<p>Sign in');
    if (url === '/closed') return response.end('[]');
    if (url === '/gone') return response.writeHead(404, SHARED).end();
    if (url === '/huge')
      return response.writeHead(200, { ...SHARED, 'content-length': 5e9 }).write('[');
    if (url === '/cut') return response.writeHead(200, SHARED).write('[', () => response.destroy());
    response.writeHead(200, SHARED).end(JSON.stringify(FAILURES));
  });
  await page.context().addCookies([{ name: 'session', value: 'secret', url: host.origin }]);
  const visit = (url) => page.goto(`${app.url}#/open?url=${encodeURIComponent(url)}`);

  for (const url of ['javascript:alert(1)', host.origin.replace('//', '//github.com@')]) {
    await visit(url);
    await expect(open(page)).toBeDisabled();
  }
  await visit(`${host.origin}/runs.json`);
  await expect(page.getByText(`a file from ${new URL(host.origin).host}`)).toBeVisible();
  await expectAccessible(page);
  expect(asked).toEqual([]);

  for (const [path, message] of Object.entries({
    closed: 'CORS',
    gone: 'HTTP 404',
    huge: '4 GB',
    cut: 'broke off',
    'AGENTS.md': 'gave a web page',
  })) {
    await visit(`${host.origin}/${path}`);
    await open(page).click();
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await visit(`${host.origin}/runs.json`);
  await open(page).press('Enter');
  await expect(page.getByText(/5 of 6 traces failed/)).toBeVisible();
  await expectAccessible(page);
  expect(asked.flatMap(({ cookie, referer }) => cookie ?? referer ?? [])).toEqual([]);
  host.close();
});

test('a link that replaces another stops its download, and may be written by hand', async ({
  page,
  app,
}) => {
  const [asked, dropped] = [[], []];
  const host = await listen(({ url }, response) => {
    asked.push(url);
    if (url !== '/slow') return response.writeHead(200, SHARED).end(JSON.stringify(FAILURES));
    response.on('close', () => dropped.push(url));
    response.writeHead(200, SHARED).write('[');
  });
  await page.goto(`${app.url}#/open?url=${host.origin}/slow`);
  await open(page).click();
  await expect.poll(() => asked).toEqual(['/slow']);

  const signed = '/caf%C3%A9+logs.json?sv=1&sig=a%2Bb%3D';
  await page.goto(`${app.url}#/open?url=${host.origin}${signed}`);
  await expect.poll(() => dropped).toEqual(['/slow']);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.getByLabel('Address of a run').press('Enter');
  await expect(page.getByRole('heading', { name: 'café+logs.json' })).toBeVisible();
  expect(asked).toEqual(['/slow', signed]);
  host.close();
});

test('a small playbook travels in a link', async ({ page, app, lab }) => {
  const { imported } = await lab.importText(
    '# Tips\n\n## Refunds\n\n- Look twice, für alle Fälle.\n',
    'AGENTS.md',
  );
  await page.goto(`${app.url}#/playbooks/${imported[0].id}`);
  await page.getByText('Export', { exact: true }).click();
  await page.getByRole('button', { name: 'Copy as a link' }).click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await wipe(page, app);

  await page.goto(link.slice(0, -20));
  await open(page).click();
  await expect(page.getByRole('alert')).toContainText('cut short');
  expect(await lab.list()).toEqual([]);
  await page.goto(link);
  await open(page).click();
  await expect(page.getByText('Look twice, für alle Fälle.')).toBeVisible();
});

test('the kept sample of a link with rules in it opens', async ({ page, app }) => {
  await page.goto(app.url + readFileSync('samples/v1.file-link.txt', 'utf8').trim());
  await open(page).click();
  await expect(page.getByText('No traces use these rules.')).toBeVisible();
});

test('Audit offers a public log, with its credit', async ({ page, app }) => {
  await page.goto(`${app.url}#/audit`);
  await expect(page.getByText(/Sierra Research published/)).toBeVisible();
  await page.getByRole('link', { name: /real runs of GPT-4o/ }).click();
  await expect(page.getByText('a file from raw.githubusercontent.com')).toBeVisible();
});
