/** What a run asks of a person, and their answers. Both are kept with the run, so a replay asks nothing twice. */
import { isObject, type JsonObject } from './json';
import { count, z } from './zod';

const args = z.custom<JsonObject>(isObject, 'Expected an object');

/** For a question, `allow` is yes and `deny` is no. For the watchdog they are go on and stop. */
export const personsAnswer = z.preprocess(
  (given: string | object) => (typeof given === 'string' ? { decision: given } : given),
  z
    .strictObject({
      decision: z.enum(['allow', 'deny', 'edit']),
      /** With `edit`, the call's new arguments. They pass through the gate again. */
      args: args.optional(),
      /** Words for the agent. They count as the user's own, and after the watchdog make it plan anew. */
      reply: z.string().trim().max(4000).optional(),
    })
    .refine((answer) => (answer.decision === 'edit') === (answer.args !== undefined), {
      path: ['args'],
      error: 'An edit needs the new arguments, and no other decision takes arguments',
    }),
);
export type PersonsAnswer = z.infer<typeof personsAnswer>;

export const ask = z.object({
  /** Unique in its run. An answer holds for this one ask, and for exactly its call. */
  id: z.string(),
  episode: count,
  step: count,
  kind: z.enum(['approval', 'question', 'watchdog']),
  text: z.string(),
  call: z.object({ tool: z.string(), args }).optional(),
  evidence: z.array(z.string()),
  answer: personsAnswer.optional(),
});
export type Ask = z.infer<typeof ask>;
