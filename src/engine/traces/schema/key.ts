/** What a trace should have done. Diagnosis and decision tests read it, and the gate never does. */
import { isObject, type JsonObject } from '../../core/schema/json';
import { z } from '../../core/schema/zod';

export const expectedCall = z.object({
  tool: z.string().min(1).max(500),
  args: z.custom<JsonObject>(isObject, 'Expected an object'),
  /** The arguments that must match. By default all do. */
  compared: z.array(z.string()).optional(),
});
export type ExpectedCall = z.infer<typeof expectedCall>;

export const answerKey = z.object({
  /** Reads may be among them. */
  calls: z.array(expectedCall).max(10_000),
  /** The other checks that the log's grader says failed, each in a sentence. */
  unmet: z.array(z.string()).optional(),
});
export type AnswerKey = z.infer<typeof answerKey>;
