import { expect, test, wipe } from '../e2e/fixtures';
import { show, storedBytes } from './measure';

test('a chat of 400 turns against one of 40', async ({ page, app, lab, model }) => {
  // A reply of its own each turn, so that compression has no repeats to flatter it.
  model.handle = (call) =>
    call.reply({
      text: `I wait. ${crypto.randomUUID()}`,
      toolCall: { name: 'noop', arguments: '{}' },
    });
  const sizes = [];
  for (const maxSteps of [40, 400]) {
    await wipe(page, app);
    const id = await lab.finish(model.spec({ sc: [10], maxSteps }, {}, { loop: 'chat' }));
    sizes.push({ stored: await storedBytes(page), exported: (await lab.exportText(id)).length });

    await page.goto(`${app.url}#/run/${id}/episode/0?step=${maxSteps - 1}`);
    await page.getByText('The agent’s turn').click();
    await page.getByText('The exact request').click();
    await expect(
      page.getByRole('heading', { name: `Messages (${2 * maxSteps - 1})` }),
    ).toBeVisible();
  }
  for (const kind of ['stored', 'exported']) {
    const [short, long] = sizes.map((size) => size[kind]);
    show(`room, ${kind}`, `${(long / short).toFixed(1)}× (${short} and ${long} bytes)`, '12×');
  }
});
