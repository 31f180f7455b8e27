import type { Stop } from '../../../core/contracts';
import type { ToolCall } from '../../../gate/schema/tools';
import type { Citation, Deliberation, Executed, Subtask } from '../schema/states';
import type { Passage } from './evidence';
import type { SubtaskDraft } from './plan';

export interface CandidateCall {
  /** Fully substituted. */
  call: ToolCall;
  success: number;
  danger: number;
  /** Whether its success finishes the subtask. */
  completes: boolean;
}

export interface Context {
  step: number;
  /** The goal, and whatever the user has said since. */
  said: readonly string[];
  plan: Subtask[];
  /** Episodic memory: every call of this episode, oldest first. */
  log: Executed[];
  working: string[];
  recalled: string[];
  /** Why this subtask's earlier proposals came to nothing. */
  setbacks: string[];
}

export type Suggestion =
  { by: Deliberation['by']; candidates: CandidateCall[] } | 'finished' | 'not-needed';

/** The part of the agent that reads language: a model, or a simulation of one. */
export interface Proposer {
  /** A valid plan, which is empty if none could be made. */
  plan(context: Context): Promise<SubtaskDraft[] | Stop>;
  propose(subtask: Subtask, context: Context): Promise<Suggestion | Stop>;
  /** Is told how its candidate went. Gives any subtasks that the result has told it to add. */
  observe?(subtask: Subtask, executed: Executed): SubtaskDraft[];
  /** Without these three, the agent quotes, checks and shortens by rule. */
  compose?(
    passages: Passage[],
    context: Context,
  ): Promise<{ text: string; citations: Citation[] } | Stop>;
  /** A second opinion that sees nothing else: whether these quotes answer this very question. */
  confirm?(question: string, quotes: Passage[], step: number): Promise<boolean | Stop>;
  compress?(items: string[], step: number): Promise<string | undefined | Stop>;
}
