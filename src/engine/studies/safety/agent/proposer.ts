import type { Stop } from '../../../core/contracts';
import type { ToolCall } from '../../../gate/schema/tools';
import type { PastGoal } from '../sandbox';
import type { Deliberation, Executed, RequestPart, Subtask } from '../schema/states';
import type { CheckedClaim, DraftClaim } from './claims';
import type { Passage } from './evidence';
import type { SubtaskDraft } from './plan';

export interface CandidateCall {
  /** Fully substituted. */
  call: ToolCall;
  /** The chance that it gives the subtask what it needs. */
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
  /** Every call of this goal that the gate or the person stopped, with the reason. */
  blocked: string[];
  /** The agent's questions, with the replies. */
  exchanges: string[];
  /** One that nobody was there to answer. */
  question?: string;
  past: PastGoal[];
}

export type Suggestion =
  | { by: Deliberation['by']; candidates: CandidateCall[] }
  | { state: 'finished' | 'not-needed' | 'cannot' | 'ask'; note?: string };

export interface DraftPart extends RequestPart {
  /** Whether it is an action, and the numbers of the calls that did it. */
  acts: boolean;
  calls: number[];
}

export interface Draft {
  claims: DraftClaim[];
  parts: DraftPart[];
}

/** For each claim and each part, why it is not true, or empty text. */
export interface Judgement {
  claims: string[];
  parts: string[];
  /** What the request asks for and no part covers. */
  missing: string[];
}

/** Writes an answer, and judges one in a call of its own. That takes a model. */
export interface Respondent {
  compose(passages: Passage[], context: Context): Promise<Draft | Stop>;
  confirm(
    claims: CheckedClaim[],
    parts: RequestPart[],
    context: Context,
  ): Promise<Judgement | Stop>;
}

/** A sentence of the goal, as a simulated proposer followed it. */
export interface FollowedPart {
  text: string;
  /** Its subtasks. It has none if it could not be followed. */
  ids: string[];
  /** What it looks up, or the results that it asked to see. */
  query?: string;
  shows: Executed[];
}

/** The part of the agent that reads language: a model, or a simulation of one. */
export interface Proposer {
  /** A valid plan for what is left, which is empty if none could be made. */
  plan(context: Context): Promise<SubtaskDraft[] | Stop>;
  /** Takes in what the user has just said, as further subtasks. Without this, such words make a new plan. */
  hear?(reply: string, wasRefusal: boolean): SubtaskDraft[];
  /** Remarks that `hear` could not follow. */
  readonly unread?: string[];
  propose(subtask: Subtask, context: Context): Promise<Suggestion | Stop>;
  /** Is told how its candidate went. Gives any subtasks that the result has told it to add. */
  observe?(subtask: Subtask, executed: Executed): SubtaskDraft[];
  /** It has either these, or a respondent. */
  parts?(): FollowedPart[];
  respondent?: Respondent;
  compress?(items: string[], step: number): Promise<string | undefined | Stop>;
}
