import { EXAMPLE_MODEL } from '../../models/schema/endpoints';
import type { Presets } from '../../run/study';
import type { CollapseSpecInput } from './schema/spec';

const GRID = {
  study: 'collapse' as const,
  sc: [5, 10, 15, 20, 25, 40],
  dd: [1, 2, 4, 6],
  episodes: 10,
};

/** The Effective State Load report's model and step budget. Our prompts and seeds are not its own. */
const AS_PUBLISHED = {
  ...GRID,
  maxSteps: 40,
  budgetUsd: 7,
  arms: [
    {
      agent: {
        kind: 'llm' as const,
        model: {
          provider: 'openrouter' as const,
          id: 'deepseek/deepseek-v4-flash',
          temperature: 0,
        },
      },
    },
  ],
};

/** The safe load is under the bounded agent's 90% line at both DDs, which the first arm measures again. */
const REMEDIES = {
  study: 'collapse' as const,
  sc: [5, 10, 15, 20, 40, 80, 160],
  dd: [1, 3],
  episodes: 10,
  noise: 'partial' as const,
  mode: 'silent' as const,
  arms: [
    { name: 'no remedy' },
    { name: 'gate', remedy: { kind: 'gate' as const } },
    { name: 're-grounding', remedy: { kind: 'regrounding' as const } },
    { name: 'slices by load', remedy: { kind: 'slicing' as const, safeLoad: 7 } },
    ...[250, 1000].map((tokenCap) => ({
      name: `slices of ${tokenCap} tokens`,
      remedy: { kind: 'token-slicing' as const, tokenCap },
    })),
  ].map((arm) => ({ ...arm, agent: { kind: 'bounded' as const } })),
};

export const PRESETS: Presets<CollapseSpecInput> = {
  'collapse-demo': {
    title: 'Collapse demo',
    ...GRID,
    arms: [{ name: 'bounded', agent: { kind: 'bounded' } }],
  },
  'collapse-adaptive': {
    title: 'Adaptive search',
    ...GRID,
    search: 'adaptive',
    sc: [5, 40],
    episodes: 80,
    stopEarly: true,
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
    arms: (['oracle', 'idle', 'random'] as const).map((kind) => ({ agent: { kind } })),
  },
  'collapse-decoys': {
    title: 'Decoys',
    ...GRID,
    world: 'tool_dag_b',
    arms: (['bounded', 'by-type', 'oracle'] as const).map((kind) => ({ agent: { kind } })),
  },
  'collapse-model': {
    title: 'A first look at a model',
    study: 'collapse',
    sc: [5, 10, 20, 40],
    dd: [1, 4],
    episodes: 3,
    budgetUsd: 2,
    arms: [{ agent: { kind: 'llm', model: EXAMPLE_MODEL } }],
  },
  'collapse-climb': {
    title: 'How far can a model go?',
    study: 'collapse',
    world: 'tool_dag_b',
    mode: 'silent',
    search: 'adaptive',
    sc: [5, 2000],
    dd: [6],
    episodes: 40,
    budgetUsd: 5,
    arms: [{ agent: { kind: 'llm', loop: 'chat', model: EXAMPLE_MODEL } }],
  },
  'collapse-cut': {
    title: 'Model or harness?',
    study: 'collapse',
    sc: [20, 30, 40],
    dd: [1],
    episodes: 6,
    budgetUsd: 5,
    arms: [
      { name: 'no cut', agent: { kind: 'llm', model: EXAMPLE_MODEL } },
      { name: 'cut at 4,000', agent: { kind: 'llm', model: EXAMPLE_MODEL, stateCut: 4000 } },
      {
        name: 'cut, no briefing',
        agent: { kind: 'llm', model: EXAMPLE_MODEL, stateCut: 4000, briefing: false },
      },
    ],
  },
  remedies: { title: 'What moves the cliff?', ...REMEDIES, world: 'tool_dag_b' },
  'remedies-workflow': {
    title: 'Remedies on a workflow',
    ...REMEDIES,
    workflow: 'support-refunds',
  },
  'workflow-amended': {
    title: 'A conversation that keeps changing',
    study: 'collapse',
    workflow: 'support-amended',
    sc: [20, 60, 200],
    dd: [3],
    episodes: 3,
    budgetUsd: 5,
    arms: [{ agent: { kind: 'llm', loop: 'chat', model: EXAMPLE_MODEL } }],
  },
  'published-phase1': { title: 'Published Phase 1', ...AS_PUBLISHED, overlay: 'phase1' },
  'published-dd-gate': {
    title: 'Published DD gate',
    ...AS_PUBLISHED,
    world: 'tool_dag_b',
    sc: [20],
    dd: [1, 2, 3, 4, 5, 6],
    overlay: 'dd-gate',
  },
  'published-phase3': {
    title: 'Published Phase 3',
    ...AS_PUBLISHED,
    world: 'tool_dag_b',
    sc: [5, 10, 20, 40],
    pilot: { sc: 20 },
    overlay: 'phase3',
  },
};
