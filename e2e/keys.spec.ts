import { startModelServer } from '../test/model-server';
import { expect, holdAfter, KEY, labOf, test } from './fixtures';
import { fillModel } from './forms';

async function enterKey(page, app, model) {
  await page.goto(`${app.url}#/settings`);
  await page.getByLabel('Provider').selectOption('openai-compatible');
  await page.getByLabel('Base URL').fill(model.model.baseUrl);
  await page.getByLabel('API key').fill(KEY);
}

const keysSentTo = (model) => [...new Set(model.calls.map(({ headers }) => headers.authorization))];

test('a key is held in memory unless it is to be remembered, and can be forgotten', async ({
  page,
  app,
  model,
}) => {
  await enterKey(page, app, model);
  await page.getByRole('button', { name: 'Hold this key' }).click();
  await expect(page.getByText('Until this tab closes')).toBeVisible();
  await page.reload();
  await expect(page.getByText('None.')).toBeVisible();

  await enterKey(page, app, model);
  await page.getByLabel('Remember it').check();
  await page.getByRole('button', { name: 'Hold this key' }).click();
  await expect(page.getByText('Remembered in this browser')).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: 'Forget' }).click();
  await expect(page.getByText('None.')).toBeVisible();
});

test('a key that replaces a remembered one does not give way to it at a reload', async ({
  page,
  app,
  model,
}) => {
  await enterKey(page, app, model);
  for (const [remember, shown] of [
    [true, 'Remembered in this browser'],
    [false, 'Until this tab closes'],
  ]) {
    await page.getByLabel('API key').fill(`${KEY}-${remember}`);
    await page.getByLabel('Remember it').setChecked(remember);
    await page.getByRole('button', { name: 'Hold this key' }).click();
    await expect(page.getByText(shown)).toBeVisible();
  }
  await page.reload();
  await expect(page.getByText('None.')).toBeVisible();
});

test('a key stays with its origin', async ({ page, app, model, lab }) => {
  const other = await startModelServer();
  await enterKey(page, app, model);
  await page.getByLabel('Base URL').fill(other.model.baseUrl);
  await expect(page.getByLabel('API key')).toHaveValue('');

  const spec = model.spec({ maxSteps: 1 });
  spec.arms.push({ ...other.spec().arms[0], name: 'other' });
  await expect(lab.start(spec, { apiKey: KEY })).rejects.toThrow('apiKeys');
  await lab.finish(spec, { apiKeys: { [model.origin]: KEY } });
  expect([keysSentTo(model), keysSentTo(other)]).toEqual([[`Bearer ${KEY}`], [undefined]]);
  other.close();
});

test('a link carries a spec, and neither starts it nor lends it a key', async ({
  page,
  app,
  model,
  lab,
}) => {
  await lab.remove(await lab.finish(model.spec({ maxSteps: 1 }), { apiKey: KEY }));
  model.calls.length = 0;
  await page.goto(
    `${app.url}#/setup?spec=${encodeURIComponent(JSON.stringify(model.spec({ sc: [7], maxSteps: 1 })))}`,
  );
  await expect(page.getByLabel('Things to track')).toHaveValue('7');
  await expect(page.getByLabel('Use the key already held')).not.toBeChecked();
  await page.getByRole('button', { name: 'Copy a link' }).click();
  const link = decodeURIComponent(await page.getByLabel('Link to this setup').inputValue());
  expect([link.includes('"sc":[7]'), link.includes(KEY)]).toEqual([true, false]);
  expect([await lab.list(), model.calls]).toEqual([[], []]);

  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible();
  expect(keysSentTo(model)).toEqual([undefined]);

  await page.goto(`${app.url}#/setup?spec=%7B%22sc`);
  await expect(page.getByRole('alert')).toContainText('may have been cut short');
});

test('a connection test explains a CORS refusal', async ({ page, app, model }) => {
  model.allowedHeaders = null;
  await enterKey(page, app, model);
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect(page.getByRole('alert')).toContainText(/CORS.*--cors-origins/);
});

test('fault 12, a server that allows only two headers can be called', async ({ model, lab }) => {
  model.allowedHeaders = 'authorization, content-type';
  expect(
    (await lab.report(await lab.finish(model.spec(), { apiKey: KEY }))).arms[0].successes,
  ).toBe(1);
});

test('Forget reaches every tab, and pauses a run that uses the key', async ({
  page,
  context,
  app,
  lab,
  model,
}) => {
  const other = await context.newPage();
  await other.goto(`${app.url}#/settings`);
  const release = holdAfter(model, 0);
  const id = await labOf(other).start(model.spec(), { apiKey: KEY });
  await expect(other.getByText('Until this tab closes')).toBeVisible();

  await enterKey(page, app, model);
  await page.getByRole('button', { name: 'Hold this key' }).click();
  await page.getByRole('button', { name: 'Forget' }).click();
  await expect(other.getByText('None.')).toBeVisible();
  release();
  expect((await lab.wait(id)).cause).toBe('key');
  await expect(labOf(other).resume(id)).rejects.toThrow('is needed');
});

test('"Connected" goes when the key is changed', async ({ page, app, model }) => {
  await enterKey(page, app, model);
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect(page.getByText('Connected')).toBeVisible();
  await page.getByLabel('API key').fill(`${KEY}x`);
  await expect(page.getByText('Connected')).toHaveCount(0);
});

test('a model is connected once, and then chosen from a list in any study', async ({
  page,
  app,
  model,
}) => {
  await page.goto(`${app.url}#/settings`);
  await fillModel(page, model, KEY);
  await page.getByRole('button', { name: 'Add to your models' }).click();
  const name = `scripted at ${new URL(model.origin).host}`;
  await expect(page.getByRole('rowheader', { name })).toBeVisible();

  await page.reload();
  await fillModel(page, model, KEY);
  await expect(page.getByText(`You have ${name} already`)).toBeVisible();
  await page.getByLabel('Input price').fill('');
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await expect(page.getByLabel('Input price')).toHaveValue('1');
  await page.getByRole('button', { name: 'Save the changes' }).click();
  await expect(page.getByText('Until this tab closes')).toBeVisible();

  for (const preset of ['gate-model', 'memory-prompt-cap', 'collapse-model']) {
    await page.goto(`${app.url}#/setup?preset=${preset}`);
    await expect(page.getByLabel('Your models').first()).toContainText(name);
  }
  await page.getByLabel('Your models').selectOption(name);
  await page.goto(`${app.url}#/settings`);
  await page.goBack();
  await expect(page.getByLabel('Your models')).toHaveValue(name);
  await expect(page.getByLabel('Base URL')).toBeHidden();
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect.poll(() => keysSentTo(model)).toEqual([`Bearer ${KEY}`]);
});

test('models and a key that were typed go along to the next preset, and not to a link', async ({
  page,
  app,
  lab,
  model,
}) => {
  const preset = (name) => page.getByRole('link', { name: new RegExp(`^${name}`) }).click();
  const models = page.getByLabel('Model', { exact: true });
  await page.goto(`${app.url}#/setup?preset=collapse-model`);
  await fillModel(page, model, KEY);
  await page.getByRole('button', { name: 'Add an arm' }).click();
  await models.last().fill('second');

  await preset('Collapse demo');
  await expect(page.getByText('simulated in this browser')).toBeVisible();
  await preset('How far can a model go');
  await expect(page.getByLabel('Things to track (SC)')).toHaveValue('5, 2000');
  await expect(models).toHaveCount(2);
  await expect(models.last()).toHaveValue('second');
  await expect(page.getByLabel('API key').first()).toHaveValue(KEY);

  await page.goto(`${app.url}#/setup?preset=published-phase1`);
  await expect(models).toHaveValue(/deepseek/);
  await preset('How far can a model go');
  await expect(models.last()).toHaveValue('second');

  const spec = JSON.stringify(model.spec());
  await page.goto(`${app.url}#/setup?spec=${encodeURIComponent(spec)}`);
  await expect(page.getByText('This spec came from a link')).toBeVisible();
  await expect(page.getByLabel('API key')).toHaveValue('');
  const [saved] = (await lab.importText(spec)).imported;
  await page.goto(`${app.url}#/setup?preset=${saved.id}`);
  await expect(page.getByText('This spec cannot be opened')).toBeVisible();
});

test('a form that is made from an imported run gets no held key unasked', async ({
  page,
  app,
  lab,
  model,
}) => {
  const id = await lab.finish(model.spec({ world: 'tool_dag_b', maxSteps: 1 }), { apiKey: KEY });
  const held = page.getByLabel('Use the key already held');
  await page.goto(`${app.url}#/setup?like=${id}`);
  await expect(held).toBeChecked();

  const file = await lab.exportText(id);
  await lab.remove(id);
  await lab.importText(file);
  for (const query of [`larger=${id}`, `remedies=${id}/0/0.9`, `like=${id}`]) {
    await page.goto(`${app.url}#/settings`);
    await page.goto(`${app.url}#/setup?${query}`);
    await expect(page.getByText('This spec came from a file')).toBeVisible();
    await expect(held.first()).not.toBeChecked();
  }
});
