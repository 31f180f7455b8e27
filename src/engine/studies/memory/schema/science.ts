/** The science worlds as agents, records and drawings see them. */
import type { Estimates } from '../../../core/schema/entry';
import type { QuestionType } from '../../../core/schema/grade';
import type { JsonObject } from '../../../core/schema/json';
import {
  oddsName,
  PARAMETER_SETS,
  parameterOf,
  type Parameter,
  type ParameterSet,
  type ScienceId,
} from '../../../playbook/schema/parameters';

export const DISTURBANCES = {
  change: 'The world changes',
  noise: 'The sensor gets noisier',
  offset: 'The sensor reads too high',
  bursts: 'The sensor has bursts',
} as const;
export type DisturbanceKind = keyof typeof DISTURBANCES;

export interface ScienceInfo extends ParameterSet {
  summary: string;
  /** What keeps one episode from settling the parameters, on the hard setting. */
  hard: string;
  /** The parameter by which a memory is judged. */
  target: string;
  /** The disturbances that it can have: what their size means, its default, its largest, and what it is anyway on the hard setting. */
  disturbances: Partial<
    Record<DisturbanceKind, { meaning: string; size: number; most: number; hard?: number }>
  >;
}

export const SCIENCES: Record<ScienceId, ScienceInfo> = {
  hot_pot: {
    ...PARAMETER_SETS.hot_pot,
    summary: 'Find how fast a stove heats a pot at each power, from a noisy thermometer.',
    hard: 'The thermometer is three times as noisy, and a wait lasts 5 s at most.',
    target: 'high',
    disturbances: {
      change: { meaning: 'Both rates are multiplied by this', size: 1.5, most: 2.5 },
      noise: { meaning: "The thermometer's sd, in °C", size: 5, most: 20, hard: 6 },
      offset: { meaning: 'Added to every reading, in °C', size: 10, most: 50 },
      bursts: { meaning: 'The chance that an episode has one', size: 0.3, most: 1 },
    },
  },
  switch_light: {
    ...PARAMETER_SETS.switch_light,
    summary: 'Find how a light is wired, and how often its relay sticks.',
    hard: 'The wires are sealed, and 35% of looks at the light are misread.',
    target: 'inverted',
    disturbances: {
      change: { meaning: 'Above 0, the wiring is swapped', size: 1, most: 1 },
      noise: { meaning: 'The chance that the light is misread', size: 0.15, most: 0.5, hard: 0.35 },
    },
  },
  chem_tile: {
    ...PARAMETER_SETS.chem_tile,
    summary: 'Find how often two reactions work or explode at each temperature.',
    hard: 'Each episode is locked at one heat, and so shows a third of the odds.',
    target: oddsName('A+B', 'high', 'product'),
    disturbances: {
      change: { meaning: 'The odds of an explosion are multiplied by this', size: 4, most: 20 },
    },
  },
};

export function targetOf(world: ScienceId): Parameter {
  return parameterOf(world, SCIENCES[world].target);
}

/** An action as call-style text, with what came of it. A refused one has just `refused` and `time`. */
export type Trial = { action: string; result: JsonObject };

export type ScienceQuestion = {
  type: QuestionType;
  text: string;
  /** The same as the text says, for agents that compute. */
  about: JsonObject;
} & ({ form: 'probability' } | { form: 'choice'; options: string[] } | { form: 'number' });

/** Also the arguments of the `answer` action. A choice counts its options from 1. */
export type ScienceAnswer =
  { probability: number } | { choice: number; confidence: number } | { value: number; sd: number };

/** An observation's state. */
export type ScienceView = {
  /** What could be seen before any action. */
  opening: JsonObject;
  trials: Trial[];
  actionsLeft: number;
  /** Null while experiments go on, and at the end. */
  question: ScienceQuestion | null;
};

export type Values = Record<string, number>;

export type ScienceTruth = {
  parameters: Values;
  /**
   * HotPot: `power` (off, low, high), `temperature`. SwitchLight: `switchOn`, `stuck`, `lit`.
   * ChemTile: `heat`, `stock` (counts by compound). Each also has `time`.
   */
  state: JsonObject;
  /** The right answer to the open question: a probability, an option's number or a value. */
  key: number | null;
  /** The episode's score, once it is over. */
  score: number | null;
};

export type ScienceBelief = {
  estimates: Estimates;
  /** Of the latest result, in nats. Null when the belief makes no prediction of it. */
  surprisal: number | null;
  /** Of an imported episode: the belief in its log's own terms. */
  logged?: JsonObject;
};
