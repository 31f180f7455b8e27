import { THINKER } from '../test/protocols/shared';
import { expectAccessible } from './access';
import { expect, test } from './fixtures';
import { fillModel } from './forms';

test('a chat is tested, warned about, played over Responses, and shown as a conversation', async ({
  page,
  app,
  model,
}) => {
  model.pages['/props'] = () => ({ default_generation_settings: { n_ctx: 512 } });
  await page.goto(`${app.url}#/setup?preset=collapse-model`);
  await page.getByLabel('World', { exact: true }).selectOption('workflow');
  await page.getByLabel('World', { exact: true }).selectOption('stateful_puzzle');
  await expect(page.getByLabel('Agent loop')).toHaveValue('chat');
  await fillModel(page, model);
  await page.getByLabel('Model', { exact: true }).fill(THINKER);
  await page.getByText('More model settings').click();
  await page.getByLabel('API', { exact: true }).selectOption('responses');
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect(
    page.getByText(/answered with a tool call\. Its context window is 512 tokens/),
  ).toBeVisible();

  await page.getByLabel('Things to track (SC)').fill('5');
  await page.getByLabel('Conditions at once (DD)').fill('1');
  await page.getByLabel('Seeds per cell').fill('1');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await expect(page.getByText(/the largest task needs about/)).toBeVisible();
  expect(model.calls.length).toBe(2);
  await page.getByRole('button', { name: 'Start anyway' }).click();
  await page.getByRole('link', { name: 'Episode 0', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Conversation' })).toBeVisible();
  await page.getByRole('slider').first().fill('1');
  await page.getByText('The agent’s turn').click();
  await page.getByText('The exact request').click();
  await expect(page.getByText('[assistant, with its reasoning]')).toBeVisible();
  expect([model.calls.at(-1).path, model.refusals]).toEqual(['/v1/responses', []]);
  await expectAccessible(page);
});
