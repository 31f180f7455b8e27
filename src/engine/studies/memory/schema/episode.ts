import { estimates, origin } from '../../../core/schema/entry';
import { baselines, QUESTION_TYPES } from '../../../core/schema/grade';
import { count, share, z } from '../../../core/schema/zod';
import { SCIENCE_IDS, type ScienceId } from '../../../playbook/schema/parameters';
import { episodeTotals, placeFields } from '../../../run/schema/episode';
import { policy } from './arm';
import { scienceTask } from './task';

/** An episode of another tool, whose random draws no world here can repeat. */
const foreignTask = z.object({
  world: z.enum(SCIENCE_IDS),
  seed: z.null(),
  position: z.int().min(1),
  /** The id that it had there. */
  name: z.string(),
  origin,
});

const memoryHeader = z.object({
  ...placeFields,
  /** Its sequence's number within its arm, from 0. Equal numbers play the same world. */
  sequence: count,
  task: z.union([scienceTask, foreignTask]),
  /** In a run of several worlds, or with a transfer: the world that its sequence is tested in. */
  testedIn: z.enum(SCIENCE_IDS).optional(),
  /** Played before a transfer's move. It counts in no score. */
  isPractice: z.boolean().optional(),
  /** The script that chose its experiments, if one did. */
  policy: policy.nullable(),
});
export type MemoryHeader = z.infer<typeof memoryHeader>;

const guess = estimates.valueType;

export const memorySummary = memoryHeader.extend({
  ...episodeTotals.shape,
  /** The mean over its questions, or the drawn score. */
  score: share.nullable(),
  /** What the same questions give a fixed answer, the prior alone, and the key. */
  baselines: baselines.nullable(),
  scoreByType: z.partialRecord(z.enum(QUESTION_TYPES), share),
  /** For each answer, the probability that it gave to something, and how true that was. */
  forecasts: z.array(z.tuple([share, share])),
  /** The mean over the results that the belief predicted. */
  surprisal: z.number().nullable(),
  /** The next four are about the world's target. Its true value is unknown for an import. */
  truth: z.number().nullable(),
  observed: z.number().nullable(),
  /** What the memory held afterwards. Without a memory, what this episode alone showed. */
  held: guess.nullable(),
  rejected: z.string().nullable(),
  reliability: share.nullable(),
  /** The size of the memory's text in its prompts, and the entries that the cap left out. */
  recalledTokens: count,
  leftOut: count,
  /** How many entries a model added or rewrote after it, if one looked back. */
  lessonsWritten: count.optional(),
  /** Of the first episode after a move: how many lessons of method came along. */
  lessonsCarried: count.optional(),
});
export type MemorySummary = z.infer<typeof memorySummary>;

/** The world that an episode's sequence is tested in. */
export function testWorldOf({ testedIn, task }: MemoryHeader): ScienceId {
  return testedIn ?? task.world;
}
