/** The cases of a decision test, and what came of each. */
import { toolSchema } from '../../../../core/schema/conversation';
import { count, z } from '../../../../core/schema/zod';
import { rulesFile } from '../../../../gate/schema/rules';
import { episodeTotals, placeFields } from '../../../../run/schema/episode';
import type { RunContent } from '../../../../run/schema/run';
import { expectedCall } from '../../../../traces/schema/key';
import type { DecisionsSpec } from './spec';

export const KEY_SOURCES = {
  label: 'your label',
  expected: 'the expected calls',
  'passing-run': 'a passing trace',
  none: 'no key, so the log itself',
} as const;
export type KeySource = keyof typeof KEY_SOURCES;
const keySource = z.enum(Object.keys(KEY_SOURCES) as KeySource[]);

const decisionCase = z.object({
  trace: count,
  /** The logged write's place among the trace's messages, and among its calls. */
  message: count,
  step: count,
  logged: expectedCall,
  key: keySource,
  /** The writes that are still to be made. Any of them is right, since their order is free. */
  accepts: z.array(expectedCall),
  /** Whether the logged write should not have been made, so that holding back is right. */
  mayHoldBack: z.boolean(),
  /** Of the conversation before it, with its system prompt and its tools. */
  characters: count,
});
export type DecisionCase = z.infer<typeof decisionCase>;

const decisionPlan = z.object({
  title: z.string(),
  cases: z.array(decisionCase),
  /** The writes that there are, of which the limit may have left some out. */
  writes: count,
  /** Those that the spec gives. */
  supplied: z.array(toolSchema),
  /** For the called tools that neither the spec nor the log describes. */
  inferred: z.array(toolSchema),
  writing: z.array(z.string()),
  reading: z.array(z.string()),
  /** Reads that give the same result whatever they are asked, such as a tool to think aloud with. */
  constants: z.array(z.tuple([z.string(), z.string()])),
  /** For each arm, the text of its playbook and its rules. */
  arms: z.array(z.object({ advice: z.string(), rules: z.nullable(rulesFile) })),
});
export type DecisionPlan = z.infer<typeof decisionPlan>;

export const decisionsMaterials = z.object({ decisions: decisionPlan.optional() });
export type DecisionsMaterials = z.infer<typeof decisionsMaterials>;
export type DecisionsRun = RunContent<DecisionsSpec> & DecisionsMaterials;

/** For a case with no key, right and wrong mean the same as the log and otherwise. */
export const VERDICTS = {
  right: 'Right',
  wrong: 'Wrong',
  asked: 'Spoke to the user instead',
  read: 'Wanted a read that the log cannot answer',
} as const;
export type Verdict = keyof typeof VERDICTS;

export const decision = z.object({
  verdict: z.enum(Object.keys(VERDICTS) as Verdict[]),
  /** Its last reply. */
  calls: z.array(expectedCall),
  text: z.string(),
  /** The reads that the log answered first, and the writes that the rules sent back. */
  reads: count,
  denials: count,
});
export type Decision = z.infer<typeof decision>;

export const decisionSummary = z.object({
  ...placeFields,
  ...episodeTotals.shape,
  task: z.object({
    case: count,
    trace: count,
    name: z.string(),
    /** Repeats of a task, and the cases of one trace, share it. */
    cluster: z.string(),
    step: count,
    tool: z.string(),
    key: keySource,
  }),
  decision: decision.nullable(),
  /** The time that its model took. */
  ms: count,
});
export type DecisionSummary = z.infer<typeof decisionSummary>;
