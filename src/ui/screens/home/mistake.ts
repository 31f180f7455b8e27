import type { SpecInput } from '../../../engine/studies/schema/spec';

/** Home's episode, picked for its plain mistake. `mistake.test.ts` plays it, and writes `mistake.json`. */
export const MISTAKE_SPEC: SpecInput = {
  title: 'A simulated support agent with a small memory',
  study: 'collapse',
  workflow: 'support-desk',
  noise: 'partial',
  mode: 'silent',
  sc: [8],
  dd: [2],
  seed: 134,
  episodes: 1,
  arms: [{ agent: { kind: 'bounded', capacity: 30 } }],
};
