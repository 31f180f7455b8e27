import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './fixtures';

/** Features that the app must do without: those that a browser may lack, and those newer than it asks for. */
const OPTIONAL = `
  for (const name of ['storage', 'clipboard', 'serviceWorker'])
    delete Object.getPrototypeOf(navigator)[name];
  for (const name of ['map', 'filter', 'find', 'some', 'every', 'flatMap', 'reduce', 'toArray'])
    delete Object.getPrototypeOf(Object.getPrototypeOf([].values()))[name];
  delete globalThis.OffscreenCanvas, delete globalThis.WebAssembly, delete AbortSignal.any;
  delete Promise.withResolvers, delete Array.fromAsync, delete Object.groupBy, delete Map.groupBy;
  delete URL.parse, delete Set.prototype.union, delete Set.prototype.intersection;
  delete ReadableStream.prototype[Symbol.asyncIterator], delete Blob.prototype.bytes;
`;

/** Appends code to the workers' scripts, which load their parts only after it has run. */
function alterWorkers(app, code) {
  for (const name of readdirSync('dist/assets').filter((name) => name.startsWith('worker-')))
    app.suffixes[`assets/${name}`] = `\n;${code}`;
}

test('without optional features a model runs, a log imports, and what is lost is named', async ({
  page,
  app,
  model,
  lab,
}) => {
  await page.addInitScript(OPTIONAL);
  alterWorkers(app, OPTIONAL);
  await page.reload();
  const id = await lab.finish(model.spec());
  await page.evaluate((run) => window.faultline.exportFile(run, 'png'), id);
  const { imported } = await page.evaluate(
    (bytes) => window.faultline.importFiles([new File([new Uint8Array(bytes)], 'log.eval')]),
    [...readFileSync('samples/inspect-zstd.eval')],
  );
  expect(imported).toMatchObject([{ kind: 'traces' }]);
  await expect(lab.downloadEmbeddings()).rejects.toThrow('needs WebAssembly');

  await page.goto(`${app.url}#/settings`);
  await expect(page.getByText(/does not tell how much space.*not load offline/s)).toBeVisible();
  await page.getByRole('button', { name: 'Ask it not to' }).click();
  await expect(page.getByText('so keep a backup')).toBeVisible();

  const playbook = await lab.importText(
    readFileSync('samples/exports/v1.playbook.playbook.json', 'utf8'),
  );
  await page.goto(`${app.url}#/playbooks/${playbook.imported[0].id}?view=prompt`);
  await page.getByRole('button', { name: 'Copy the text' }).click();
  await expect(page.getByText('bars the clipboard')).toBeVisible();
});

test('a run whose worker cannot start is not kept', async ({ app, lab }) => {
  await lab.list();
  alterWorkers(app, 'throw new Error("broken")');
  await expect(lab.start({ sc: [5], dd: [1] })).rejects.toThrow('A background worker failed');
  expect(await lab.list()).toEqual([]);
});

test('features that the app needs are named at start-up', async ({ context, app }) => {
  const page = await context.newPage();
  await page.addInitScript(() => delete HTMLElement.prototype.showPopover);
  await page.goto(app.url);
  await expect(page.getByRole('alert')).toContainText('lacks: popovers.');
  await expect(page.getByRole('main')).toBeVisible();

  await page.addInitScript(() => {
    delete Navigator.prototype.locks;
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  });
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('lacks or blocks: Web Locks, site storage.');
  await expect(page.getByRole('main')).toHaveCount(0);
});

test('an insecure origin is named at start-up', async ({ context, app }) => {
  const insecure = 'http://lab.test';
  await context.route(`${insecure}/**`, async (route) => {
    const url = route.request().url().replace(insecure, app.origin);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  const page = await context.newPage();
  await page.goto(app.url.replace(app.origin, insecure));
  await expect(page.getByRole('alert')).toContainText('over HTTPS or from localhost');
  // Scripts may still be on their way when the server closes.
  await context.unrouteAll({ behavior: 'ignoreErrors' });
});
