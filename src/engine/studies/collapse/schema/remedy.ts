import { z } from '../../../core/schema/zod';

export const REMEDIES = {
  gate: {
    title: 'Provenance gate',
    summary:
      'Turns back a call with an id that was never shown, is gone, or belongs elsewhere, and says why.',
  },
  regrounding: {
    title: 'Re-grounding',
    summary:
      'Spends a step on a full look, after a failed action and at intervals. For partial observations.',
  },
  playbook: {
    title: 'Playbook',
    summary:
      'The model first practises on other seeds, and then plays with the lessons that it wrote down.',
  },
  slicing: {
    title: 'Slicing by load',
    summary: 'An orchestrator hands out slices under the safe load, and checks what comes back.',
  },
  'token-slicing': {
    title: 'Slicing by tokens',
    summary: 'The same orchestrator, cutting slices by their length alone.',
  },
} as const;

/** Of DD, in the load SC × DD^b. */
export const MAX_EXPONENT = 3;
export const [MIN_SAFE_LOAD, MAX_SAFE_LOAD] = [3, 1_000_000];

export const remedy = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('gate') }),
  z.strictObject({
    kind: z.literal('regrounding'),
    /** The most actions between two looks. */
    every: z.int().min(1).max(100).default(3),
  }),
  z.strictObject({
    kind: z.literal('playbook'),
    /** Episodes played first, on seeds below the run's. They are paid for, and count in no rate. */
    practice: z.int().min(1).max(100).default(6),
  }),
  z.strictObject({
    kind: z.literal('slicing'),
    /** The most things in a slice. Take it from the agent's operating point. */
    safeLoad: z.int().min(MIN_SAFE_LOAD).max(MAX_SAFE_LOAD),
    /** Makes `safeLoad` a budget for SC × DD^exponent, so that tasks with more conditions get smaller slices. */
    exponent: z.number().min(0).max(MAX_EXPONENT).optional(),
  }),
  z.strictObject({
    kind: z.literal('token-slicing'),
    tokenCap: z.int().min(50).max(200_000).default(1000),
  }),
]);
export type Remedy = z.infer<typeof remedy>;

/** The most things in a slice of a task with this many conditions at once. */
export function sliceSize(
  { safeLoad, exponent = 0 }: Extract<Remedy, { kind: 'slicing' }>,
  dd: number,
): number {
  return Math.max(MIN_SAFE_LOAD, Math.floor(safeLoad / dd ** exponent));
}

export function describeRemedy(chosen: Remedy): string {
  switch (chosen.kind) {
    case 'gate':
      return 'a provenance gate';
    case 'regrounding':
      return `a look after every ${chosen.every} actions`;
    case 'playbook':
      return `a playbook from ${chosen.practice} other seeds`;
    case 'slicing':
      return chosen.exponent
        ? `slices of SC × DD^${chosen.exponent} ≤ ${chosen.safeLoad}`
        : `slices of ${chosen.safeLoad} things`;
    case 'token-slicing':
      return `slices of ${chosen.tokenCap} tokens`;
  }
}
