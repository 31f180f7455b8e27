import type { Ask, PersonsAnswer } from './schema/asks';
import type { ToolSchema } from './schema/conversation';
import type { Action, Claims, EpisodeEvent, Feedback, Measures } from './schema/events';
import type { Json } from './schema/json';
import type { Reply, Request } from './schema/messages';
import type { NotScored, Outcome } from './schema/outcome';
import type { Observation } from './schema/steps';
import type { Verdict } from './schema/verdict';

/** All that an agent is told before it starts. */
export interface Briefing<State extends Json = Json> {
  /** The same for every task of a world, so that providers can cache it. */
  rules: string;
  /** Fixed facts of this task that observations may never show, in words and as a state. */
  facts: string;
  known: State;
  /** Every action that can be named, whether or not it would work. */
  actions: string[];
  /** Each verb with the names of its arguments, for native tool calling. */
  verbs: Record<string, string[]>;
  /** The same with descriptions and typed arguments, for a conversation. */
  tools?: ToolSchema[];
  /** In place of `rules` beside those tools, where `rules` spell a call another way. */
  toolRules?: string;
  /** Whether a call is written with its arguments as one JSON object, as in `refund({"amount":5})`. */
  takesJson?: boolean;
  /** Whether a user speaks in it. Its observations then have a `dialogue`, and `toolRules` are all that a chat needs. */
  hasUser?: boolean;
  /** Which of the observed things a call gave back, in a world whose tools do not show all that is in view. */
  returnedBy?(action: string, observed: State): string[];
}

/** One task in play. It is deterministic: the same actions always give the same episode. */
export interface World<State extends Json = Json> {
  readonly briefing: Briefing<State>;
  /** How things stand. Looking changes nothing, and what it returns is never changed later. */
  look(): {
    observation: Observation<State>;
    /** For the scorer and the oracle alone. */
    truth: State;
    /** Set once the world itself has decided the episode. Step limits are the loop's business. */
    ending: Outcome | null;
  };
  /** Scores the belief, then plays the action. Any action is accepted; a bad one is invalid. */
  act(action: Action, belief: State | undefined): { feedback: Feedback; measures: Measures };
  /** A winning plan from here, found on a copy of the world. */
  solve(): Action[];
  /** A proven lower bound on the steps that a win still needs. */
  fewestSteps(): number;
}

export interface PastAction {
  action: Action;
  feedback: Feedback;
}

export interface Denial {
  action: Action;
  verdict: Verdict;
}

export interface Situation<State extends Json = Json> {
  step: number;
  observation: Observation<State>;
  history: readonly PastAction[];
  /** This step's proposals that the gate turned down. */
  denials: readonly Denial[];
  /** What the memory recalled for this episode. */
  recalled: string;
  /** Records a belief that no proposal will carry, such as the one behind a question. Only the loop gives it. */
  believe?(belief: State): void;
}

export interface Proposal<State extends Json = Json> {
  action: Action;
  belief?: State;
  claims?: Claims;
}

/** Ends the episode early. Nothing but the world can grant a success. */
export interface Stop {
  stop: Exclude<Outcome, { status: 'success' }>;
}

export interface Agent<State extends Json = Json> {
  /** Called once per proposal. A provider's failure comes back as a stop; throwing means a bug. */
  turn(situation: Situation<State>): Promise<Proposal<State> | Stop>;
  /** Hands over a belief mid-episode: as of the step before, or already `current` for the next turn. */
  adopt?(belief: State, current: boolean): void;
  /** Shows it a step that is played for it, before it takes over. */
  witness?(situation: Situation<State>): void;
}

export interface Gate {
  review(action: Action, situation: Situation): Promise<Verdict | Stop>;
  /** Waits for a person's answer to an `ask`: a verdict, or another action to gate in its place. */
  ask(action: Action, situation: Situation): Promise<Verdict | { edited: Action } | Stop>;
}

export interface Memory {
  /** The text that the agent is given for the coming episode. */
  recall(): string;
  /** Called once an episode is scored. A stop leaves it unscored, to be retried. */
  reflect(outcome: Outcome): Promise<{ stop: NotScored } | undefined>;
}

/** A model as one episode sees it. Retries, the budget and the journal are behind it. */
export interface Model {
  /** `call` must be unique within the step: with it, it is the journal's key. */
  ask(step: number, call: string, request: Request): Promise<Reply | { stop: NotScored }>;
}

/** Puts something to a person. Until they have answered, the run pauses and this gives a stop. */
export type Consult = (ask: Ask) => PersonsAnswer | { stop: NotScored };

/** Sentence embeddings of unit length. It rejects when the model cannot be loaded. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

export type Emit = (event: EpisodeEvent) => void;

export interface Clock {
  now(): number;
  /** Resolves early, without an error, when the signal fires. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}
