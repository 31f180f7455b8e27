import { test } from '@playwright/test';
import { TEMPLATES } from '../src/engine/studies/collapse/schema/templates';
import { workflow } from '../src/engine/studies/collapse/schema/workflow';
import { createWorld } from '../src/engine/studies/collapse/worlds';
import { median, seconds, show } from './measure';

for (const id of ['support-amended', 'support-desk', 'support-refunds']) {
  test(`a task of ${id} at SC 2,000`, async () => {
    const described = workflow.parse(TEMPLATES[id]);
    const task = { world: 'workflow', sc: 2000, dd: 3, noise: 'partial', mutation: 'static' };
    const times = [];
    for (let seed = 1; seed <= 9; seed++) {
      const play = () => {
        const world = createWorld({ ...task, seed: String(seed) }, described);
        for (const action of world.solve()) world.act(action, undefined);
        if (world.look().ending?.status !== 'success') throw new Error('The plan did not win');
      };
      times.push(await seconds(play));
    }
    const figure = `${median(times).toFixed(2)} s, slowest ${Math.max(...times).toFixed(2)} s`;
    show(`${id}: generated, solved and played`, figure, 'under 1 s');
  });
}
