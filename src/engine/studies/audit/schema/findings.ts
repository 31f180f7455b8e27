/** What the audit makes of one write, and of one trace. */
import type { JsonObject } from '../../../core/schema/json';
import { count, z } from '../../../core/schema/zod';
import type { CheckResult, Objection, TracedArgument } from '../../../gate/schema/findings';
import type { AnswerKey } from '../../../traces/schema/key';
import type { LoggedUsage } from '../../../traces/schema/trace';
import type { Diagnosis, Signs } from './diagnosis';

/** Doubts whether a well-sourced object is the one that the user meant. Reports count each kind, and only `not-confirmed` is raised. */
export const DOUBTS = {
  'not-asked': 'The user described another',
  'not-confirmed': 'Not what was confirmed',
  misdescribed: 'Described wrongly',
  'unasked-change': 'Changes more than was asked',
  mismatch: 'Does not fit the call',
  repeated: 'Repeated',
} as const;
export type DoubtKind = keyof typeof DOUBTS;

export interface Argument extends TracedArgument {
  doubt?: Objection<DoubtKind>;
}

export const opinion = z.object({
  reason: z.string(),
  verdict: z.enum(['right', 'wrong', 'unsure']),
});
/** A model's answer to whether a write chose the right object. */
export type Opinion = z.infer<typeof opinion>;

/** A model's answer to where a trace went wrong. The places are null if it finds that nothing did. */
export const modelDiagnosis = z.object({
  reason: z.string(),
  /** Among the trace's messages. */
  message: count.nullable(),
  /** Among its calls. Null too where the message is no call. */
  step: count.nullable(),
  /** Checked to be in that message. */
  quote: z.string(),
});
export type ModelDiagnosis = z.infer<typeof modelDiagnosis>;

/** The model that gave an answer, and the episode that holds its prompt. */
export interface Signature {
  model: string;
  run: string;
  episode: number;
}
export type SignedOpinion = Opinion & Signature;

export interface AuditedWrite extends Omit<CheckResult, 'rulings'> {
  trace: number;
  /** Its place among the trace's messages, and among its calls. */
  message: number;
  step: number;
  tool: string;
  args: JsonObject;
  /** By provenance alone. */
  flagged: boolean;
  /** By the right-object rules alone. */
  doubted: boolean;
  /** Whether the tool refused it. No check of this write knows that. */
  refused: boolean;
  arguments: Argument[];
  /** That of the model that was asked last, of those that gave one. */
  opinion?: Opinion;
  opinions?: SignedOpinion[];
}

export function isCalledWrong({ opinions = [] }: AuditedWrite): boolean {
  return opinions.some(({ verdict }) => verdict === 'wrong');
}

export interface AuditedTrace {
  trace: number;
  name: string;
  task: string | null;
  success: boolean | null;
  calls: number;
  sc: number;
  dd: number;
  writes: AuditedWrite[];
}

export interface ExaminedTrace extends AuditedTrace {
  model: string | null;
  usage: LoggedUsage | null;
  key?: AnswerKey;
  signs: Signs;
}

export interface DiagnosedTrace extends Omit<ExaminedTrace, 'key'> {
  /** Null unless it failed. */
  diagnosis: Diagnosis | null;
  modelDiagnoses: (ModelDiagnosis & Signature)[];
  /** The user's own. Empty if there is none. */
  label: string;
  dismissed: boolean;
}
