/** What goes into an episode from a memory, and what comes back out. */
import { delta, estimates, reliability } from './entry';
import { count, z } from './zod';

export const recollection = z.object({
  /** What a Bayesian agent takes as priors. */
  estimates,
  /** Exactly what enters a model's prompts. Empty for a simulated agent, which reads none. */
  text: z.string(),
  /** The ids of the entries in the text, and how many more the cap left out. */
  shown: z.array(z.string()),
  leftOut: count,
});
export type Recollection = z.infer<typeof recollection>;

export const lesson = z.object({
  /** What the memory read from this episode alone. */
  observed: estimates,
  /** Of its reading of the target, for memories that judge it. */
  reliability: reliability.optional(),
  /** Why the memory refused its reading of the target, or all but ignored it. */
  rejected: z.string().optional(),
  /** What the memory holds afterwards. */
  held: estimates,
  deltas: z.array(delta),
});
export type Lesson = z.infer<typeof lesson>;
