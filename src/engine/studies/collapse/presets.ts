import type { Preset } from '../../schema/spec';

const GRID = {
  study: 'collapse' as const,
  sc: [5, 10, 15, 20, 25, 40],
  dd: [1, 2, 4, 6],
  episodes: 10,
};

const SPECS: Record<string, Preset['spec'] & { title: string }> = {
  'collapse-demo': {
    title: 'Collapse demo',
    ...GRID,
    arms: [{ name: 'bounded', agent: { kind: 'bounded' } }],
  },
  'collapse-capacities': {
    title: 'Three capacities',
    ...GRID,
    arms: [20, 40, 60].map((capacity) => ({
      name: `${capacity} facts`,
      agent: { kind: 'bounded', capacity },
    })),
  },
  'collapse-controls': {
    title: 'Controls',
    ...GRID,
    arms: (['oracle', 'idle', 'random'] as const).map((kind) => ({ name: kind, agent: { kind } })),
  },
  'collapse-model': {
    title: 'A first look at a model',
    study: 'collapse',
    sc: [5, 10, 20, 40],
    dd: [1, 4],
    episodes: 3,
    budgetUsd: 2,
    arms: [{ agent: { kind: 'llm', model: { provider: 'openai', id: 'gpt-6-luna' } } }],
  },
};

export const PRESETS: Preset[] = Object.entries(SPECS).map(([id, spec]) => ({
  id,
  title: spec.title,
  spec,
}));
