import { pairs } from 'd3';
import { expect, test, wipe } from '../e2e/fixtures';
import { show, storedBytes, wallAndCpu } from './measure';
import { profiled } from './profile';

const LENGTHS = [100, 500, 1000];
const timeText = ({ wall, cpu }) => `${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU`;

for (const name of ['simulated', 'loopback model']) {
  test(`a playbook over up to 1,000 episodes, ${name}`, async ({
    page,
    app,
    lab,
    model,
    browser,
  }) => {
    const agent = {
      kind: 'simple-world-model',
      policy: 'steady',
      ...(name !== 'simulated' && { model: model.model }),
    };
    const measured = [];
    for (const episodes of LENGTHS) {
      await wipe(page, app);
      const spec = {
        study: 'memory',
        sequences: 1,
        episodes,
        questions: agent.model ? 1 : 10,
        arms: [{ agent }],
      };
      let id;
      const time = await wallAndCpu(browser, async () => (id = await lab.finish(spec)));
      expect((await lab.report(id)).scored).toBe(episodes);
      measured.push({ episodes, ...time, bytes: await storedBytes(page) });
    }
    // Differences between lengths leave out the cost of starting, which would hide any growth.
    for (const [short, long] of pairs(measured)) {
      const each = (field) => (long[field] - short[field]) / (long.episodes - short.episodes);
      show(
        `${name}, each episode from ${short.episodes} to ${long.episodes}`,
        `${(1000 * each('cpu')).toFixed(1)} ms of CPU, ${(each('bytes') / 1000).toFixed(2)} kB`,
        'the same in both stretches',
      );
    }
    const longest = measured.at(-1);
    show(`${name}, 1,000 episodes`, `${timeText(longest)}, ${(longest.bytes / 1e6).toFixed(1)} MB`);
  });
}

test('the trap, from the click on Home to its finished figure', async ({ page, browser }) => {
  const run = async () => {
    await page.getByRole('button', { name: 'Run the trap' }).click();
    await page.waitForFunction(
      () => document.querySelector('h1 + .tag')?.textContent === 'Done',
      null,
      { polling: 100 },
    );
  };
  const time = await profiled(page, () => wallAndCpu(browser, run));
  await expect(page.getByText('12,000 of 12,000')).toBeVisible();
  show('belief-trap, 12,000 episodes', timeText(time), '10 s');
});
