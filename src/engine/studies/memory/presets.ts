import { EXAMPLE_MODEL as model } from '../../models/schema/endpoints';
import { SCIENCE_IDS } from '../../playbook/schema/parameters';
import type { Presets } from '../../run/study';
import { SCENARIOS, type Scenario } from './schema/arm';
import type { MemorySpecInput } from './schema/spec';

type Arm = NonNullable<MemorySpecInput['arms']>[number];

/** The playbook takes each episode whole, as the consolidator does, so that only their rules differ. */
const MEMORIES = [
  'none',
  'consolidation',
  { kind: 'playbook', split: false },
  'hierarchical',
] as const;

const TRAP = {
  study: 'memory',
  world: 'hot_pot',
  constants: 'classic',
  scores: 'drawn',
  episodes: 25,
  arms: (Object.keys(SCENARIOS) as Scenario[]).flatMap((scenario) =>
    MEMORIES.map((memory): Arm => ({ memory, scenario })),
  ),
} satisfies MemorySpecInput;

const REMEDIES: Record<string, Arm['memory']> = {
  consolidation: 'consolidation',
  'no outlier rule': { kind: 'consolidation', zLimit: 0 },
  'keyed by context': { kind: 'consolidation', byContext: true },
  'whole episodes': { kind: 'playbook', split: false },
  median: { kind: 'playbook', split: false, combine: 'median' },
  'split by power': 'playbook',
};

/** As published, the episodes are shared out equally among the three worlds. */
const VALIDATION = {
  study: 'memory',
  worlds: [...SCIENCE_IDS],
  budgetUsd: 5,
  arms: (['none', 'playbook', { kind: 'playbook', shuffled: true }, 'consolidation'] as const).map(
    (memory): Arm => ({ agent: { kind: 'simple-world-model', model }, memory }),
  ),
} satisfies MemorySpecInput;

/** It learns nothing after the move, so that any gain is from what it brought along. */
const FROZEN = { kind: 'playbook', frozenAfter: 0 } as const;

export const PRESETS: Presets<MemorySpecInput> = {
  'belief-trap': { title: 'The belief trap', ...TRAP, sequences: 20 },
  'belief-trap-questions': {
    title: 'The trap, with real questions',
    ...TRAP,
    scores: 'questions' as const,
    sequences: 5,
  },
  'memory-plain': {
    title: 'A playbook against no memory',
    study: 'memory',
    arms: [{ memory: 'none' }, { memory: 'playbook' }],
  },
  'memory-remedies': {
    title: 'What cures the trap?',
    ...TRAP,
    sequences: 20,
    arms: (['trap', 'bursts'] as const).flatMap((scenario) =>
      Object.entries(REMEDIES).map(([name, memory]) => ({
        name: `${name}, ${scenario}`,
        memory,
        scenario,
      })),
    ),
  },
  'memory-validation-9': {
    title: '9-episode validation',
    ...VALIDATION,
    episodes: 3,
    sequences: 3,
  },
  'memory-validation-30': {
    title: '30-episode validation',
    ...VALIDATION,
    episodes: 10,
    sequences: 2,
  },
  'memory-transfer': {
    title: 'Does method carry to another world?',
    study: 'memory',
    worlds: ['switch_light', 'chem_tile'],
    transfer: { from: 'hot_pot', episodes: 8 },
    episodes: 3,
    sequences: 20,
    arms: [
      { name: 'no memory', memory: 'none' },
      { name: 'own world', memory: FROZEN, learnsInTarget: true },
      { name: 'other world', memory: FROZEN },
      { name: 'other world, shuffled', memory: { ...FROZEN, shuffled: true } },
    ],
  },
  'memory-agents': {
    title: 'Observer, ACTOR and ACE',
    study: 'memory',
    episodes: 6,
    sequences: 5,
    budgetUsd: 5,
    arms: (['observer', 'actor', 'ace'] as const).map((kind) => ({ agent: { kind, model } })),
  },
  'memory-ace-ablations': {
    title: "ACE's ablations",
    study: 'memory',
    episodes: 6,
    sequences: 4,
    budgetUsd: 5,
    arms: (['curated', 'no_curate', 'random', 'greedy'] as const).map((curation) => ({
      name: curation,
      agent: { kind: 'ace', model },
      memory: { kind: 'ace', curation },
    })),
  },
  'memory-prompt-cap': {
    title: 'A sweep of the prompt cap',
    study: 'memory',
    episodes: 10,
    sequences: 3,
    budgetUsd: 5,
    sweep: { promptCap: [128, 512, 1000, 2000] },
    arms: [{ agent: { kind: 'ace', model } }],
  },
};
