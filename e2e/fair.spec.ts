import { expectAccessible } from './access';
import { expect, test } from './fixtures';
import { fillModel } from './forms';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const differences = (page) => page.getByRole('region', { name: 'How the arms differ' });

test('after changing Provider, a model with no safe load gets a verdict on every remedy', async ({
  page,
  app,
  lab,
  model,
}) => {
  const reply = (call) => (call.tools ? { toolCall: { name: 'noop', arguments: '{}' } } : '{}');
  model.handle = (call) => call.reply(reply(call));
  const agent = { kind: 'llm', loop: 'tools', model: { ...model.model, provider: 'lmstudio' } };
  const spec = {
    world: 'tool_dag_b',
    noise: 'partial',
    sc: [5, 6],
    dd: [1],
    episodes: 2,
    maxSteps: 2,
  };
  await page.goto(`${app.url}#/run/${await lab.finish({ ...spec, arms: [{ agent }] })}`);
  await page.getByRole('link', { name: 'Test remedies that may make some load safe' }).click();

  await fillModel(page, model);
  await expect(page.getByText('There will be no verdict on arms 2, 3, 4, 5, 6')).toBeVisible();
  await expect(differences(page)).toContainText('lmstudio · arms 2, 3, 4, 5, 6');
  await expectAccessible(page);
  await button(page, 'Use this model for every arm').click();
  await expect(differences(page).getByRole('term')).toHaveText(['remedy']);
  await page.getByLabel('Things to track (SC)').fill('5, 10');
  await page.getByLabel('Seeds per cell').fill('2');
  await button(page, 'Start the run').click();
  await expect(page.locator('h1 + .tag')).toHaveText('Done');
  await expect(page.locator('h2 + .tag')).toHaveText(Array(5).fill('cannot tell'));
});

test("a new arm copies the last one's harness, and what differs is listed", async ({
  page,
  app,
}) => {
  await page.goto(`${app.url}#/setup?preset=collapse-climb`);
  await page.getByText('Harness settings').click();
  await page.getByLabel('As the conversation grows').selectOption('drop');
  await button(page, 'Add an arm').click();
  await expect(differences(page)).toContainText('They do not differ');
  await page.getByText('Harness settings').last().click();
  await page.getByLabel('Output cap, tokens').last().fill('500');
  await expect(differences(page).getByRole('term')).toHaveText(['output cap']);
  await expect(differences(page)).toContainText('500 · arm 2');
});
