/** The entries that a memory holds, and the changes that an episode makes to them. */
import { count, json, share, z } from './zod';

export const estimates = z.record(
  z.string().max(200),
  z.object({ mean: z.number(), sd: z.number().min(0) }),
);

export type Guess = { mean: number; sd: number };

/** By parameter. One that nothing is known of is left out. */
export type Estimates = Record<string, Guess>;

/** Where an entry's content came from. */
export const ORIGINS = {
  measured: 'Computed from the readings of an episode',
  reflected: 'Written by a model, looking back on an episode',
  written: 'Written or edited by a person',
  imported: 'From a file that does not say how it was made',
  constructed: 'Made up for a test, and never played',
  'back-filled': 'Copied from the ground truth afterwards, not learned',
  synthetic: 'Generated from other entries, not observed',
} as const;

export type EntryOrigin = keyof typeof ORIGINS;

export const origin = z.enum(Object.keys(ORIGINS) as EntryOrigin[]);

/** Whether it only looks like something learned, and so must be marked wherever it appears. */
export function isUnobserved(source: EntryOrigin): boolean {
  return source === 'constructed' || source === 'back-filled' || source === 'synthetic';
}

/** How far the method can be trusted. It never depends on the episode's score. */
export const reliability = z.object({ value: share, reason: z.string() });

export type Reliability = z.infer<typeof reliability>;

export const TIERS = ['HIGH', 'MEDIUM', 'LOW'] as const;

export type Tier = (typeof TIERS)[number];

export function tierOf(value: number): Tier {
  return value >= 0.7 ? 'HIGH' : value >= 0.4 ? 'MEDIUM' : 'LOW';
}

/** What another tool's file held beyond the fields here, so that it can be written back. */
export const foreign = z.object({ format: z.string(), fields: json });

export const entry = z.object({
  /** Unique within its playbook. */
  id: z.string().min(1).max(300),
  section: z.string().max(300),
  text: z.string(),
  origin: origin.default('written'),
  helpful: count.default(0),
  harmful: count.default(0),
  /** The condition under which it was observed, such as "high power". */
  context: z.string().optional(),
  /** By the names of the world's parameters. */
  estimates: estimates.optional(),
  reliability: reliability.optional(),
  /** Of a rule: how many observations it stands for, the sum of their reliabilities, and their episodes in each run. */
  evidence: z
    .object({
      observations: count,
      weight: z.number().min(0).max(1e9),
      spans: z.array(z.object({ run: z.string(), first: count, last: count })).optional(),
    })
    .optional(),
  /** Of a lesson of method: how reliable the results of one way of exploring were, in one world. */
  exploring: z
    .object({ policy: z.string(), world: z.string(), episodes: count, reliability: share })
    .optional(),
  /** The tier that another tool gave it. Nothing here has checked it, so it has no value. */
  claimed: z.object({ tier: z.enum(TIERS), reason: z.string() }).optional(),
  /** The score of its episode. */
  score: share.optional(),
  /** Its episode: by number in a run, or by the name that another tool gave it. A lesson from logs has its traces in their set. */
  from: z
    .object({
      run: z.string(),
      episode: count,
      name: z.string(),
      set: z.string(),
      traces: z.array(count),
    })
    .partial()
    .optional(),
  /** Kept, but never given to an agent. */
  retired: z.boolean().optional(),
  foreign: foreign.optional(),
});

export type Entry = z.infer<typeof entry>;

/** One small change. A playbook is never rewritten whole, so nothing is lost by the way. */
export const delta = z.discriminatedUnion('op', [
  z.object({ op: z.literal('add'), entry }),
  z.object({ op: z.literal('update'), id: z.string(), text: z.string() }),
  z.object({ op: z.literal('credit'), id: z.string(), helpful: count, harmful: count }),
  z.object({ op: z.literal('retire'), id: z.string() }),
]);

export type Delta = z.infer<typeof delta>;

/** Changes the map, but never an entry in it. A delta for an unknown id does nothing. */
export function applyDelta(entries: Map<string, Entry>, change: Delta): void {
  if (change.op === 'add') return void entries.set(change.entry.id, change.entry);
  const before = entries.get(change.id);
  if (!before) return;
  const fields =
    change.op === 'credit'
      ? { helpful: before.helpful + change.helpful, harmful: before.harmful + change.harmful }
      : change.op === 'update'
        ? { text: change.text }
        : { retired: true };
  entries.set(change.id, { ...before, ...fields });
}
