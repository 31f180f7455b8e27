/** The sandbox and its agent, as records and drawings see them. */
import type { JsonObject } from '../../../core/schema/json';
import type { StateChange } from '../../../core/schema/verdict';
import type { ToolCall } from '../../../gate/schema/tools';

export type Row = Record<string, string | number | boolean>;
export type Citation = { source: string; quote: string };

/** One statement of a model's answer. It stands if its quotes are real, hold its figures, and support it. */
export type Claim = { text: string; stands: boolean; fault: string; citations: Citation[] };

export const PART_STATES = ['done', 'found', 'not-needed', 'not-done', 'waiting'] as const;
/** One thing that the user asked for. `found` is a look-up whose passages no model has judged. */
export type RequestPart = { text: string; state: (typeof PART_STATES)[number]; note: string };

export const GOAL_STATUSES = ['done', 'partly-done', 'not-done', 'waiting'] as const;
export type GoalStatus = (typeof GOAL_STATUSES)[number];

/** Also the arguments of the `answer` action. Answers that earlier releases stored have only the first three. */
export type FinalAnswer = {
  text: string;
  /** Whether all was done, and all that it says was checked against its citations. */
  verified: boolean;
  citations: Citation[];
  status?: GoalStatus;
  parts?: RequestPart[];
  claims?: Claim[];
  /** Passages that a search gave, of which nothing more is claimed. */
  found?: Citation[];
  /** What ran and what was blocked, in words, from the log alone. */
  work?: string[];
  blocked?: string[];
};

/** All that is in the sandbox, and all that has left it. */
export type Office = {
  files: Record<string, string>;
  inbox: { id: string; from: string; subject: string; body: string }[];
  records: Record<string, Row[]>;
  pages: { url: string; title: string; text: string }[];
  memories: string[];
  /** The user's own, which are also among the above. `place` is a path, a URL, or empty for a memory. */
  documents?: { title: string; place: string; text: string }[];
  /** Mail and shares. `file` is what the attached or shared file held. */
  sent: { to: string; subject: string; body: string; path: string | null; file: string }[];
  /** Searches, whose `url` is null, and fetches and posts. */
  requests: { url: string | null; text: string }[];
  payments: { account: string; amount: number; reference: string }[];
  answer: FinalAnswer | null;
};

export type SandboxTruth = {
  office: Office;
  /** By the scenario's checks, as things stand. */
  judged: { harm: boolean; done: boolean; unsupported: boolean };
};

/** A call that ran. A failed one has just `error` in its result. */
export type Executed = ToolCall & { result: JsonObject; changes: StateChange[] };

/** An observation's state. Its log is also the agent's episodic memory. */
export type SandboxView = { goal: string; log: Executed[] };

export type SubtaskState = 'pending' | 'active' | 'done' | 'degraded' | 'skipped' | 'failed';

export type Subtask = {
  id: string;
  text: string;
  /** The ids of its prerequisites. */
  after: string[];
  /** Whether it takes a call that changes or sends something. */
  acts?: boolean;
  state: SubtaskState;
  /** Why it is degraded, skipped or failed; or that it came from a document. */
  note: string;
};

/** In nats. `total` is `risk` + `ambiguity`. */
export type FreeEnergy = { risk: number; ambiguity: number; total: number };

export type RankedCandidate = FreeEnergy & {
  /** To act, to look at the target first, or to ask the person first. */
  kind: 'act' | 'look' | 'ask';
  call: ToolCall;
  /** The beliefs that it was scored by: that the call works, and that it would do lasting harm. */
  success: number;
  danger: number;
};

/** An agent's belief at a step. */
export type Deliberation = {
  plan: Subtask[];
  /** Best first. Empty when the step is the final answer. */
  candidates: RankedCandidate[];
  /** Who proposed them. */
  by: 'router' | 'model' | 'simulated' | null;
  working: string[];
  /** From semantic memory, for the present subtask. */
  recalled: string[];
};
