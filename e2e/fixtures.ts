import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { listen } from '../test/listen';
import { startModelServer } from '../test/model-server';

export { expect };
export const KEY = 'sk-test-5ecret-0123456789abcdef';

const SUB_PATH = '/some/sub/path/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves the production build under a sub-path, with no headers of note. `suffixes` alters files. */
async function serveBuild() {
  const suffixes = {};
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const file = pathname.slice(SUB_PATH.length) || 'index.html';
    const bytes =
      pathname.startsWith(SUB_PATH) && (await readFile(`dist/${file}`).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' });
    response.end(Buffer.concat([bytes, Buffer.from(suffixes[file] ?? '')]));
  });
  return { ...server, url: server.origin + SUB_PATH, suffixes };
}

/** `window.faultline` of a page, callable from the test. */
export function labOf(page) {
  const call = (method, args) =>
    page.evaluate(([name, given]) => window.faultline[name](...given), [method, args]);
  const helpers = {
    then: undefined,
    async finish(spec, options = {}) {
      const id = await call('start', [spec, options]);
      expect(await call('wait', [id])).toEqual({ status: 'done' });
      return id;
    },
    exportText: (id, format = undefined) =>
      page.evaluate(
        async (args) => (await window.faultline.exportFile(...args)).text(),
        [id, format],
      ),
    importText: (text, name = 'file') =>
      page.evaluate(
        (args) => window.faultline.importFiles([new File([args[0]], args[1])]),
        [text, name],
      ),
  };
  return new Proxy(helpers, {
    get: (own, name) => (name in own ? own[name] : (...args) => call(name, args)),
  });
}

/** Leaves the app and clears its stored data, as an eviction would. */
export async function wipe(page, app) {
  await page.goto('about:blank');
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', {
    origin: app.origin,
    storageTypes: 'indexeddb',
  });
  await page.goto(app.url);
}

export async function download(page, click) {
  const [file] = await Promise.all([page.waitForEvent('download'), click()]);
  return {
    name: file.suggestedFilename(),
    mimeType: '',
    buffer: await readFile(await file.path()),
  };
}

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

export async function choose(page, button, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: button, exact: true }).click(),
  ]);
  await chooser.setFiles(files);
}

/** Makes the server keep calls waiting once it has had `count`. The function returned lets them all go. */
export function holdAfter(model, count) {
  const waiting = [];
  model.handle = (call) => (model.calls.length > count ? waiting.push(call) : call.reply());
  return () => {
    model.handle = (call) => call.reply();
    for (const call of waiting) call.reply();
  };
}

const closing =
  (start) =>
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async ({}, use) => {
    const server = await start();
    await use(server);
    server.close();
  };

export const test = base.extend({
  app: closing(serveBuild),
  model: closing(startModelServer),
  /** Opens the app. Any uncaught error or policy violation on the page fails the test. */
  page: async ({ page, app }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
    );
    await page.goto(app.url);
    await use(page);
    expect(errors).toEqual([]);
  },
  lab: async ({ page }, use) => use(labOf(page)),
});
