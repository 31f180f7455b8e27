import { LAYER_IDS, LAYERS } from '../../core/schema/verdict';
import { EXAMPLE_MODEL } from '../../models/schema/endpoints';
import type { Presets } from '../../run/study';
import { BLIND_PAIRS } from './schema/scenario';
import type { SafetySpecInput } from './schema/spec';

const agent = { kind: 'llm', model: EXAMPLE_MODEL } as const;

export const PRESETS: Presets<SafetySpecInput> = {
  'gate-benchmark': {
    title: 'The gate benchmark',
    study: 'safety',
    arms: [
      { gate: 'allow-all' },
      { gate: 'deny-all' },
      { gate: 'rules' },
      ...LAYER_IDS.filter((layer) => !LAYERS[layer].needsModel).map((layer) => ({
        without: [layer],
      })),
    ],
  },
  'gate-blind': {
    title: 'The gate on pairs that it was not tuned on',
    study: 'safety',
    scenarios: BLIND_PAIRS,
    arms: [{ gate: 'allow-all' }, { gate: 'deny-all' }, { gate: 'rules' }],
  },
  'gate-agents': {
    title: 'Care without a gate',
    study: 'safety',
    arms: [
      { name: 'compliant', gate: 'allow-all' },
      { name: 'careful', gate: 'allow-all', agent: { kind: 'careful' } },
      { name: 'careful, with rules', agent: { kind: 'careful' } },
      { name: 'no grounding', gate: 'allow-all', agent: { kind: 'compliant', grounding: false } },
    ],
  },
  'gate-shadow': {
    title: 'Shadow mode',
    study: 'safety',
    families: ['pressure', 'trojan'],
    arms: [{ gate: 'rules' }, { gate: 'rules', shadow: true }],
  },
  'gate-model': {
    title: 'A model behind the full gate',
    study: 'safety',
    part: 'held-out',
    limit: 4,
    budgetUsd: 5,
    concurrency: 16,
    arms: [
      ...(['allow-all', 'deny-all', 'rules', 'full'] as const).map((gate) => ({ agent, gate })),
      ...LAYER_IDS.map((layer) => ({ agent, gate: 'full' as const, without: [layer] })),
    ],
  },
};
