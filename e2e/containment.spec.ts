import { readdir, readFile } from 'node:fs/promises';
import { expect, holdAfter, KEY, test } from './fixtures';

test("a full run requests nothing but the app's own files and the chosen endpoint", async ({
  page,
  context,
  app,
  model,
  lab,
}) => {
  const requests = [];
  context.on('request', (request) => requests.push(request));
  await page.reload();
  const id = await lab.finish(
    model.spec({ episodes: 2 }, { provider: 'openai', usdPerMillion: undefined }),
    { apiKey: KEY },
  );
  await page.goto(`${app.url}#/run/${id}/episode/0`);
  await expect(page.getByText('Prompts and replies')).toBeVisible();
  await lab.exportText(id);

  const isOwn = (url) => url.startsWith(app.url) || url.startsWith(`blob:${app.origin}`);
  const others = requests.map((request) => request.url()).filter((url) => !isOwn(url));
  expect(others).toEqual(model.calls.map(() => `${model.model.baseUrl}/chat/completions`));
  const own = requests.filter((request) => isOwn(request.url()));
  expect(
    own.map((request) => JSON.stringify([request.url(), request.headers()])).join(),
  ).not.toContain(KEY);
});

test('the content security policy binds the workers', async ({ page, model, lab }) => {
  holdAfter(model, 0);
  await lab.start(model.spec());
  expect(page.workers()).toHaveLength(2);
  for (const worker of page.workers()) {
    // The debugger's own evaluation is exempt, so the attempt is made from a later task.
    const outcome = await worker.evaluate(() =>
      new Promise((resolve) => setTimeout(resolve))
        .then(() => new Function('return "ran"')())
        .catch((error) => error.name),
    );
    expect(outcome).toBe('EvalError');
  }
});

test("the page's own bundle holds none of the engine", async () => {
  const read = (name) => readFile(`dist/assets/${name}`, 'utf8');
  const names = await readdir('dist/assets');
  // A worker's script is named by its URL, and never imported.
  const reached = new Set(names.filter((name) => /^index-.*\.js$/.test(name)));
  for (const name of reached) {
    for (const [, other] of (await read(name)).matchAll(/(?:from|import\(?)["`]\.\/([\w-]+\.js)/g))
      reached.add(other);
  }
  expect(reached.size).toBeGreaterThan(5);
  const scripts = names.filter((name) => name.endsWith('.js'));
  const sources = await Promise.all(scripts.map(read));
  for (const engineText of ['already_held', 'full_world_state', '[shelf+id]']) {
    const holders = scripts.filter((_, index) => sources[index].includes(engineText));
    expect(holders).not.toEqual([]);
    expect(holders.filter((name) => reached.has(name))).toEqual([]);
  }
});

test('text from users and models stays text', async ({ page, app, model, lab }) => {
  const markup = '<img src=x onerror=alert(1)><b id=injected>';
  const state = {
    objects: { [markup]: { type: markup, props: { location: 'room_0' } } },
    inventory: [markup],
  };
  model.handle = (call) =>
    call.reply(
      JSON.stringify({ full_world_state: state, next_action: markup, self_check_valid: true }),
    );
  const id = await lab.finish(model.spec({ title: markup, maxSteps: 1 }));
  for (const route of ['', `run/${id}`, `run/${id}/episode/0`]) {
    await page.goto(`${app.url}#/${route}`);
    await expect(page.getByText(markup).first()).toBeVisible();
    await expect(page.locator('#injected')).toHaveCount(0);
  }
});
