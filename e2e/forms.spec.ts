import { expectAccessible } from './access';
import { expect, test } from './fixtures';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('a fault marks its own field, and leads to it', async ({ page, app }) => {
  await page.goto(`${app.url}#/setup`);
  const [pilot, invalid] = [page.getByLabel('Go or no-go at SC'), page.locator('[aria-invalid]')];
  await page.getByText('More settings').click();
  await pilot.fill('900');
  await page.getByText('More settings').click();
  await page.getByRole('alert').getByRole('button', { name: 'Go or no-go at SC' }).click();
  await expect(pilot).toBeFocused();
  await expect(invalid).toHaveValue('900');
  await expectAccessible(page);
  await pilot.fill('');
  await expect(invalid).toHaveCount(0);

  await button(page, 'Add an arm').click();
  await page.getByLabel('Agent').last().selectOption('bounded');
  await page.getByLabel('Capacity').last().fill('-1');
  await expect(button(page, 'Capacity of arm 2')).toBeVisible();
  await expect(invalid).toHaveValue('-1');
  const secondArm = page.locator('summary', { hasText: /^\s*2/ });
  for (const count of [0, 1]) {
    await secondArm.click();
    await expect(invalid).toHaveCount(count);
  }

  await page.goto(`${app.url}#/agent`);
  await page.getByText('More agent settings').click();
  await page.getByLabel('Replans').fill('900');
  await expect(invalid).toHaveValue('900');
});

test('added arms never share a name', async ({ page, app }) => {
  await page.goto(`${app.url}#/setup`);
  for (const name of ['Add an arm', 'Add an arm', 'Remove this arm', 'Add an arm'])
    await button(page, name).first().click();
  await expect(page.locator('summary', { hasText: 'bounded (2)' })).toBeVisible();
  await expect(button(page, 'Start the run')).toBeEnabled();
});

test('a world that takes no remedies refuses them, and does not drop them', async ({
  page,
  app,
}) => {
  await page.goto(`${app.url}#/setup?preset=remedies`);
  await page.getByLabel('World', { exact: true }).selectOption('stateful_puzzle');
  await expect(page.getByRole('alert')).toContainText('Remedies are for ToolDAG-B and workflows');
  await expect(button(page, 'Start the run')).toBeDisabled();
});

for (const [route, label, nested] of [
  ['setup', 'Seeds per cell', 'Capacity'],
  ['workflows?open=support-refunds', 'Requests in a task', 'Your system prompt'],
]) {
  test(`edits at ${route} outlast a look at another screen, until they are discarded`, async ({
    page,
    app,
  }) => {
    const lookAway = async () => {
      await page.getByRole('link', { name: 'Settings' }).click();
      await expect(button(page, 'Back up everything')).toBeVisible();
      await page.goBack();
    };
    await page.goto(`${app.url}#/${route}`);
    const [field, discard] = [page.getByLabel(label), button(page, 'Discard my edits')];
    const opening = await field.inputValue();
    await field.fill('3');
    await lookAway();
    await expect(field).toHaveValue('3');
    await discard.click();
    await expect(field).toHaveValue(opening);
    await expect(page.getByLabel(nested)).toBeVisible();
    await lookAway();
    await expect(field).toHaveValue(opening);
    await expect(discard).toBeHidden();
  });
}
