/** A science world has two halves: a simulator that holds its secrets, and a method that knows none. */
import type { ParsedCall } from '../../../core/call-text';
import type { Random } from '../../../core/random';
import type { Estimates } from '../../../core/schema/entry';
import type { QuestionType } from '../../../core/schema/grade';
import type { JsonObject } from '../../../core/schema/json';
import type { Difficulty } from '../../../playbook/schema/setting';
import type { ScienceAnswer, ScienceQuestion, ScienceView, Trial, Values } from '../schema/science';
import type { ScienceTask } from '../schema/task';

/** All that is hidden in one episode. */
export interface Setting {
  task: ScienceTask;
  parameters: Values;
  /** Uniform draws for the episode as a whole. */
  episodeDraws: number[];
  /** Two uniform draws for each step. They belong to the step, so a rewind meets the same noise. */
  stepDraws: [number, number][];
}

/** An episode's experiments, with the state before each and after the last. */
export interface Trajectory<State> {
  trials: Trial[];
  states: State[];
}

export interface KeyedQuestion {
  question: ScienceQuestion;
  key: number;
}

export interface Simulator<State extends JsonObject = JsonObject> {
  rules(task: ScienceTask): string;
  /** Each verb with the names of its arguments. */
  verbs: Record<string, string[]>;
  actions: string[];
  /** The published constants, or drawn ones. Both get the size of any change that is in force. */
  classic(change: number | undefined, random: Random): Values;
  drawn(change: number | undefined, random: Random): Values;
  begin(setting: Setting): { state: State; opening: JsonObject };
  /** Gives the reason if the action is refused. The verb is one of `verbs`. */
  play(
    state: State,
    call: ParsedCall,
    setting: Setting,
    step: number,
  ): { state: State; result: JsonObject } | string;
  ask(
    type: QuestionType,
    random: Random,
    setting: Setting,
    trajectory: Trajectory<State>,
  ): KeyedQuestion;
  /** For questions with a number as their answer: the miss that matters, and the best fixed answer. */
  numbers?: { width: number; constant: ScienceAnswer };
}

/** An exact Bayesian belief about one episode's world. */
export interface Posterior {
  /** Takes the next trial. Gives its surprisal in nats, or null if the belief does not predict it. */
  observe(trial: Trial): number | null;
  estimates(): Estimates;
  /** One possible world: its parameters, and whatever else `predict` needs. */
  sample(uniform: () => number): Values;
  /** The next action of the experiment with the most expected information for each action it takes. */
  mostInformative(view: ScienceView): string;
}

/** What one episode showed under one condition. */
export interface ConditionEstimate {
  context: string;
  estimates: Estimates;
  /** How it was measured, in a few words. */
  method: string;
  /** For an estimate of something that is so or not: 0 where the episode left it open, 1 where it settled it. */
  certainty?: number;
}

/** An episode read without regard to its conditions. */
export interface Pooled {
  values: Values;
  readings: number;
  /** The parameters of the one condition that held throughout, or null if conditions were mixed. */
  own: string[] | null;
  /** Whether the old design kept these values in a nested table, which it never tested for outliers. */
  isTable: boolean;
}

/** How probable an episode is at each of `CURVE_POINTS` even steps through a parameter's range. */
export type Curve = Float64Array;
export const CURVE_POINTS = 201;

/** Weighs a sequence's episodes one by one, and learns by the way how often the sensor fails. */
export interface Assessor {
  /** `expected` is the memory's forecast of the target. A doubt says which readings were discounted. */
  weigh(trials: Trial[], expected: Curve): { curves: Record<string, Curve>; doubt?: string };
}

export interface Method {
  /** Each remembered estimate counts as pseudo-observations worth `strength` times its evidence. */
  believe(remembered?: Estimates, strength?: number): Posterior;
  /** A question's answer in a world with these values. */
  predict(about: JsonObject, values: Values): number;
  scripts: Record<'steady' | 'cycler', (view: ScienceView, random: Random) => string>;
  /** The next action towards taking the last trial's reading once more. */
  repeat(view: ScienceView): string;
  estimatesByCondition(trials: Trial[]): ConditionEstimate[];
  pool(trials: Trial[]): Pooled | null;
  assessor(isRobust: boolean): Assessor;
}

export interface Science {
  simulator: Simulator;
  method(physics: ScienceTask['physics'], difficulty?: Difficulty): Method;
}
