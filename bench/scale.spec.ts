import { test } from '@playwright/test';
import { toolDagB } from '../src/engine/studies/collapse/worlds/tool-dag-b';
import { median, seconds, show } from './measure';

for (const [dd, noise, mutation] of [
  [1, 'clean', 'static'],
  [20, 'conflict', 'high'],
]) {
  test(`a ToolDAG-B task at SC 2,000, DD ${dd}, ${noise}, ${mutation}`, async () => {
    const times = [];
    for (let seed = 1; seed <= 9; seed++) {
      const task = { world: 'tool_dag_b', sc: 2000, dd, noise, mutation, seed: String(seed) };
      const time = await seconds(() => {
        const world = toolDagB.create(task);
        for (const action of world.solve()) world.act(action, undefined);
        if (world.look().ending?.status !== 'success') throw new Error('The plan did not win');
      });
      times.push(1000 * time);
    }
    show(
      'generated, solved and played',
      `median ${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)} ms`,
      'under 1 s',
    );
  });
}
