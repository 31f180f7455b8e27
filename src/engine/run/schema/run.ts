import { action } from '../../core/schema/events';
import { reply } from '../../models/schema/model';
import { recollection } from '../../core/schema/lesson';
import { playbook } from '../../playbook/schema/playbook';
import { successTarget } from '../../studies/collapse/schema/spec';
import { ask } from '../../core/schema/asks';
import { ownDocument, pair } from '../../studies/safety/schema/scenario';
import { spec, STUDY_IDS, type Spec } from '../../studies/schema/spec';
import { caps } from './spec';
import { count, json, z } from '../../core/schema/zod';

/** Why a run stopped short of its end. */
export const halt = z.object({
  cause: z.enum([
    'user',
    'cancelled',
    'budget',
    'key',
    'billing',
    'endpoint',
    'disk-full',
    'journal-mismatch',
    'no-go',
    'ask',
    'interrupted',
    'error',
  ]),
  message: z.string(),
});
export type Halt = z.infer<typeof halt>;

const amount = z.object({ usd: z.number().min(0), tokens: z.number().min(0) });
export type Amount = z.infer<typeof amount>;

/** Both parts count against the cap. */
export const ledger = z.object({
  /** What providers reported, over all attempts. */
  spent: amount,
  /** The worst case of calls in flight, and of calls whose bill never came. */
  held: amount,
});
export type Ledger = z.infer<typeof ledger>;

export const EMPTY_LEDGER: Ledger = { spent: { usd: 0, tokens: 0 }, held: { usd: 0, tokens: 0 } };

/** A saved reply. The episode's id stands for its arm, task and repeat. */
export const journalEntry = z.object({
  episode: count,
  step: count,
  call: z.string(),
  requestHash: z.string(),
  reply,
});
export type JournalEntry = z.infer<typeof journalEntry>;
export type JournalKey = Pick<JournalEntry, 'episode' | 'step' | 'call'>;

export const branchOptions = z.strictObject({
  episode: count,
  step: count,
  /** By default the episode's own agent. */
  agent: json.optional(),
  correctBelief: z.boolean().default(false),
  ...caps,
});
export type BranchOptions = z.infer<typeof branchOptions>;
export type BranchInput = Omit<z.input<typeof branchOptions>, 'agent'> & { agent?: object };

export const confirmOptions = z.strictObject({
  arm: count.default(0),
  target: successTarget.optional(),
  /** By default the fewest that can confirm the target. */
  episodes: z.int().min(1).optional(),
  ...caps,
});
export type ConfirmInput = z.input<typeof confirmOptions>;

/** A branch keeps its own copy of the opening, so it outlives the run that it came from. */
const branch = z.object({
  run: z.string(),
  episode: count,
  correctBelief: z.boolean(),
  opening: z.array(z.object({ action, belief: json })),
  /** In a memory run: the episode's place in its sequence, and what it had recalled. */
  remembered: z.object({ position: count, recollection }).optional(),
});
export type Branch = z.infer<typeof branch>;

const armInfo = z.object({
  name: z.string(),
  /** The agent in a few words. */
  agent: z.string(),
  /** `logged` is for imports, where only the log's author knows what played. */
  driver: z.enum(['model', 'simulated', 'logged']),
});
export type ArmInfo = z.infer<typeof armInfo>;

/** The parts of a run that an export carries. */
export const runContent = z.object({
  id: z.string().regex(/^[\w-]{1,100}$/, 'Expected up to 100 letters, digits, - or _'),
  study: z.enum(STUDY_IDS).default('collapse'),
  title: z.string().max(500),
  /** Null for an imported log, which does not say. */
  createdAt: z.iso.datetime({ offset: true }).nullable(),
  /** Null for an imported log, which cannot be continued. */
  spec: spec.nullable(),
  branch: branch.optional(),
  /** Its own copy of each playbook that its spec starts from, by id. */
  playbooks: z.record(z.string(), playbook).optional(),
  /** Its own copy of the imported scenarios and the user's documents that its spec asks for. */
  scenarios: z.array(pair).optional(),
  documents: z.array(ownDocument).optional(),
  /** All that it has asked a person. Those without an answer are pending. */
  asks: z.array(ask).optional(),
  /** The arm of another run whose operating point this one tests. */
  confirms: z.object({ run: z.string(), arm: count }).optional(),
  arms: z.array(armInfo).min(1),
  /** For an adaptive search, the most that it may play. */
  planned: count,
  /** What made the run; null for an imported log. */
  versions: z
    .object({ app: z.string(), world: count, prompts: z.record(z.string(), z.string()) })
    .nullable(),
  /** `pausing` lasts while calls in flight finish. */
  status: z.enum(['running', 'pausing', 'paused', 'done', 'cancelled']),
  halt: halt.nullable(),
  ledger,
  /** The origins that were called with a key, and so need one to continue. */
  keyedOrigins: z.array(z.string()),
  activeMs: count,
});
export type RunContent<S extends Spec = Spec> = Omit<z.infer<typeof runContent>, 'spec'> & {
  spec: S | null;
};

/** What a spec names but does not hold. */
export type Materials = Pick<RunContent, 'playbooks' | 'scenarios' | 'documents'>;

export interface Run<S extends Spec = Spec> extends RunContent<S> {
  /** The key of its episodes in the store. An import fills a shelf first, and names it last. */
  shelf: string;
  /** When it came into this browser, in milliseconds since 1970. */
  addedAt: number;
  imported: boolean;
  /** The ids of the documents made from its agent's notes, so that one removed does not come back. */
  keptNotes?: string[];
}

export interface RunOverview<S extends Spec = Spec> extends Run<S> {
  /** How many episodes ended as a success or a failure. */
  scored: number;
}
