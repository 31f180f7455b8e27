import { ask } from '../../core/schema/asks';
import { action } from '../../core/schema/events';
import { halt } from '../../core/schema/halt';
import { recollection } from '../../core/schema/lesson';
import { count, json, z } from '../../core/schema/zod';
import { capChanges, ledger } from '../../models/schema/ledger';
import { playbook } from '../../playbook/schema/playbook';
import { confirmationRecord, type ConfirmationRecord } from './confirmations';
import type { CommonSpec } from './spec';

export const branchOptions = z.strictObject({
  episode: count,
  step: count,
  /** By default the episode's own agent. */
  agent: json.optional(),
  correctBelief: z.boolean().default(false),
  ...capChanges.shape,
});
export type BranchOptions = z.infer<typeof branchOptions>;
export type BranchInput = Omit<z.input<typeof branchOptions>, 'agent'> & { agent?: object };

/** A branch keeps its own copy of the opening, so it outlives the run that it came from. */
const branch = z.object({
  run: z.string(),
  episode: count,
  correctBelief: z.boolean(),
  /** `denied` are the proposals that a gate turned back before the step's action. */
  opening: z.array(z.object({ action, belief: json, denied: z.array(action).optional() })),
  /** Set when the episode's own simulated agent goes on: which play of its task that was. */
  sameAgent: z.object({ repeat: count }).optional(),
  /** In a memory run: the version of the episode's world, its place in its sequence, and what it had recalled. */
  remembered: z.object({ version: count.optional(), position: count, recollection }).optional(),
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

/** What an export carries of a run of any study, apart from its spec. */
export const runFields = z.object({
  id: z.string().regex(/^[\w-]{1,100}$/, 'Expected up to 100 letters, digits, - or _'),
  title: z.string().max(500),
  /** Null for an imported log, which does not say. */
  createdAt: z.iso.datetime({ offset: true }).nullable(),
  branch: branch.optional(),
  /** Its own copy of each playbook that its spec starts from, by id. */
  playbooks: z.record(z.string(), playbook).optional(),
  /** All that it has asked a person. Those without an answer are pending. */
  asks: z.array(ask).optional(),
  /** The arm of another run whose operating point this one tests. */
  confirms: z.object({ run: z.string(), arm: count }).optional(),
  /** The tests of its own operating points. */
  confirmations: z.array(confirmationRecord).optional(),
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

export interface RunContent<S extends CommonSpec = CommonSpec> extends z.infer<typeof runFields> {
  study: S['study'];
  /** Null for an imported log, which cannot be continued. */
  spec: S | null;
  confirmations?: ConfirmationRecord[];
}

/** A run that can be played. */
export type PlayableRun<S extends CommonSpec = CommonSpec> = RunContent<S> & { spec: S };

/** What a runner writes at every call. */
export type Meter = Pick<RunContent, 'ledger' | 'activeMs'>;

/** What to do before a run that is not running goes on. */
export interface Resumption {
  /** Episodes left unscored by a fault, to be played again: all of them, or these. */
  retry?: 'all' | number[];
  /** Accepts changed prompts. Unfinished episodes start over, reusing the saved replies that still fit. */
  restartUnfinished?: boolean;
}
