import { playShop, shopTraces } from '../test/shop';
import { expectAccessible } from './access';
import { download, drop, expect, test } from './fixtures';
import { fillModel } from './forms';

test('from dropped traces to a drafted workflow, an adaptive run and a recommendation', async ({
  page,
  lab,
  model,
}) => {
  model.handle = (call) => call.reply(playShop(call, 20));
  await drop(page, { 'shop.jsonl': shopTraces(14) });
  await page.getByRole('dialog').getByRole('link').click();
  await page.getByRole('link', { name: 'Draft a workflow from these traces' }).click();
  await expect(page.getByLabel('Your system prompt')).toHaveValue(
    'You help the customers of a shop.',
  );
  await expect(page.getByText(/Please refund the items\. I mean the item with/)).toBeVisible();

  await page.getByRole('button', { name: 'Test a model on it' }).click();
  await fillModel(page, model);
  await page.getByLabel('Conditions at once (DD)').fill('2');
  await page.getByLabel('Episodes in all').fill('40');
  await page.getByRole('button', { name: 'Start the run' }).click();

  const sentence = page.getByText(
    /^For 90% success, use scripted on tasks of up to \d+ things to track and 2 conditions at once: .*\$.* a success\.$/,
  );
  await expect(sentence).toBeVisible({ timeout: 60_000 });
  const size = Number(/up to (\d+)/.exec(await sentence.textContent())[1]);
  expect(size).toBeGreaterThan(10);
  expect(size).toBeLessThanOrEqual(22);
  await expect(page.getByText(/^Of 14 traces/)).toHaveText(
    /[1-9]\s+stayed[^]*\s[1-9]\s+went\s+beyond/,
  );
  const { system, body } = model.calls[0];
  expect(system).toMatch(/^You help the customers of a shop\./);
  expect(body.tools.map((tool) => tool.function.name)).toContain('refundItems');
  expect((await lab.list()).map(({ kind }) => kind).sort()).toEqual(['run', 'traces', 'workflow']);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Test remedies that may allow larger tasks' }).click();
  await expect(page.getByText(`with slices of ${size} things`)).toBeVisible();
});

test('a template is edited in the form and as YAML, and a fault is named as it is made @slow', async ({
  page,
}) => {
  await page.getByRole('link', { name: 'Workflows' }).click();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Cloud clean-up' }).click();
  await page.locator('summary', { hasText: 'mount, size' }).click();
  await page.getByLabel('Belongs to').fill('server');
  await expect(page.getByText('Entity 3, belongsTo: There is no entity "server"')).toBeVisible();
  await page.getByLabel('Belongs to').fill('instance');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Edit as YAML' }).click();
  const text = page.getByLabel('The workflow, as YAML or JSON');
  await text.fill((await text.inputValue()).replace('detach_volume', 'unplug_volume'));
  await expect(page.getByText(/call unplug_volume with/)).toBeVisible();
  await page.getByRole('button', { name: 'Try it with a simulated agent' }).click();
  await expect(page.getByText(/^For 90% success, use bounded \(simulated\)/)).toBeVisible();
  await page.goto(`${page.url()}/episode/1`);
  await expect(page.getByRole('heading', { name: /unplug_volume/ }).first()).toBeVisible();
  await expectAccessible(page);
});

test('a draft and its edits outlast a reload, a rename keeps its references, and saves make one row', async ({
  page,
  lab,
}) => {
  const tool = (name, ...args) => ({
    name,
    parameters: { properties: Object.fromEntries(args.map((arg) => [arg, { type: 'string' }])) },
  });
  const tools = [tool('list_tickets', 'board_id'), tool('close_ticket', 'board_id', 'ticket_id')];
  tools[1].parameters.properties.labels = { examples: [['bug'], ['']] };
  tools[1].parameters.required = ['labels'];
  await page.getByRole('link', { name: 'Workflows' }).click();
  await page.getByLabel('Tool schemas').fill(JSON.stringify(tools));
  await page.getByRole('button', { name: 'Draft a workflow' }).click();
  await page.locator('summary', { hasText: 'board' }).first().click();
  await page.getByLabel('Entity name').fill('queue');
  await expect(page.getByText(/^This is about queue/)).toBeVisible();
  await page.reload();
  await expect(page.getByText(/^This is about queue/)).toBeVisible();
  await expect(page.getByText(/^No precondition is known for close_ticket/)).toBeVisible();

  await page.getByRole('button', { name: 'Save and close' }).click();
  await page.getByRole('link', { name: 'My workflow' }).click();
  await page.getByLabel('Requests amended').fill('0.5');
  await page.getByRole('button', { name: 'Test a model on it' }).click();
  await expect(page.getByLabel('Agent loop')).toHaveValue('chat');
  await expect(page.getByText(/\d to [\d,]+ calls/).first()).toBeVisible();
  await page.goBack();
  await page.getByLabel('Changes per record').fill('0.3');
  await expect(page.getByText(/Please go ahead with request/).first()).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save and close' }).click();
  await expect(page.getByRole('link', { name: 'My workflow' })).toHaveCount(1);
  expect(await lab.list()).toHaveLength(1);
});

test('remedies are set up in the form, and each is reported against the bare agent', async ({
  page,
  app,
}) => {
  await page.goto(`${app.url}#/setup?preset=remedies`);
  await page.getByLabel('Things to track (SC)').fill('5, 10, 25');
  await page.getByLabel('Conditions at once (DD)').fill('3');
  await page.getByLabel('Seeds per cell').fill('8');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.locator('h1 + .tag')).toHaveText('Done', { timeout: 60_000 });
  await expect(
    page.getByText(/^It does better with slices of 7 things\. .* at least/),
  ).toBeVisible();
  await expect(page.getByText(/^Cannot tell whether it does better with a look/)).toBeVisible();
  const svg = await download(page, () => page.getByRole('button', { name: 'SVG' }).click());
  expect(String(svg.buffer)).toMatch(/\(simulated\)[^]*>slices of 1000 tokens<[^]*at DD 3/);
  await expectAccessible(page);
});
