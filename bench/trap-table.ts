/** The belief trap at full size. Every memory gets the same episodes, played once through the real loop. */
import { mean, range } from 'd3';
import { foldSteps } from '../src/engine/core/schema/steps';
import { createMemory } from '../src/engine/studies/memory/memories';
import { memoryChoice, SCENARIOS } from '../src/engine/studies/memory/schema/arm';
import { playSpec } from '../test/play';

const TRAP = { study: 'memory', constants: 'classic', scores: 'drawn', episodes: 25, sequences: 1 };
const MEMORIES = {
  none: { kind: 'none' },
  consolidation: { kind: 'consolidation' },
  'consolidation, no outlier rule': { kind: 'consolidation', zLimit: 0 },
  'consolidation, by context': { kind: 'consolidation', byContext: true },
  playbook: { kind: 'playbook' },
  'playbook, whole episodes': { kind: 'playbook', split: false },
  'playbook, whole episodes, median': { kind: 'playbook', split: false, combine: 'median' },
  'hierarchical, not robust': { kind: 'hierarchical', robust: false },
  hierarchical: { kind: 'hierarchical' },
};

async function missesOf(scenario, seed) {
  const episodes = await playSpec({ ...TRAP, seed, arms: [{ memory: 'none', scenario }] });
  const experiences = episodes.map(({ summary: { id, task, score }, events }) => {
    const { trials } = foldSteps(events).at(-1).observation.state;
    return { episode: id, position: task.position, trials, score, advice: [] };
  });
  return Object.values(MEMORIES).map((choice) => {
    const memory = createMemory(memoryChoice.parse(choice), 'hot_pot');
    const { held } = experiences.map((experience) => memory.absorb(experience)).at(-1);
    return Math.abs((held.high?.mean ?? Infinity) - episodes.at(-1).summary.truth);
  });
}

export async function tabulate(sequences) {
  const table = Object.fromEntries(Object.keys(MEMORIES).map((name) => [name, {}]));
  for (const scenario of Object.keys(SCENARIOS)) {
    const rows = [];
    for (const seed of range(1, sequences + 1)) rows.push(await missesOf(scenario, seed));
    Object.keys(MEMORIES).forEach((name, index) => {
      const misses = rows.map((row) => row[index]);
      const wrong = 100 * mean(misses, (miss) => miss > 0.5);
      table[name][scenario] = `${wrong.toFixed(1)}% (${mean(misses).toFixed(2)})`;
    });
  }
  return table;
}
