/** How a world grades an answer to one of its questions. */
import { share, z } from './zod';

export const QUESTION_TYPES = ['interventional', 'planning', 'counterfactual'] as const;

export type QuestionType = (typeof QUESTION_TYPES)[number];

export const baselines = z.object({ constant: share, prior: share, oracle: share });

export type Baselines = z.infer<typeof baselines>;

export const grade = z.object({
  type: z.enum(QUESTION_TYPES),
  baselines: baselines.optional(),
  /** The probability that the answer gave to something, and how true that was. */
  forecast: z.tuple([share, share]).optional(),
});
