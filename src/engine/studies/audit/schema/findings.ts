/** What the audit makes of one write. */
import type { JsonObject } from '../../../core/schema/json';
import { z } from '../../../core/schema/zod';
import type { CheckResult, Objection, TracedArgument } from '../../../gate/schema/findings';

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

/** An opinion, with the model that gave it and the episode that holds its prompt. */
export interface SignedOpinion extends Opinion {
  model: string;
  run: string;
  episode: number;
}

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
