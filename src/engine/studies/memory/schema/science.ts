/** The science worlds as agents, records and drawings see them. */
import type { JsonObject } from '../../../core/schema/json';

/** A hidden quantity that stays fixed over a sequence, and so is worth remembering. */
export interface Parameter {
  title: string;
  unit: string;
  /** The values that it can take, as every agent is told. */
  range: [number, number];
  /** An estimate that misses by more than this is wrong. */
  tolerance: number;
}

export const DISTURBANCES = {
  change: 'The world changes',
  noise: 'The sensor gets noisier',
  offset: 'The sensor reads too high',
  bursts: 'The sensor has bursts',
} as const;
export type DisturbanceKind = keyof typeof DISTURBANCES;

export interface ScienceInfo {
  title: string;
  summary: string;
  parameters: Record<string, Parameter>;
  /** The parameter by which a memory is judged. */
  target: string;
  /** The disturbances that it can have: what their size means, its default and its largest. */
  disturbances: Partial<Record<DisturbanceKind, { meaning: string; size: number; most: number }>>;
}

const rate = (title: string): Parameter => ({
  title,
  unit: '°C/s',
  range: [0, 10],
  tolerance: 0.5,
});
const chance = (title: string, tolerance = 0.15): Parameter => ({
  title,
  unit: '',
  range: [0, 1],
  tolerance,
});

export const HEATS = ['low', 'medium', 'high'] as const;
export type Heat = (typeof HEATS)[number];
export const PRODUCTS = { 'A+B': 'C', 'C+B': 'D' } as const;
export type Reaction = keyof typeof PRODUCTS;
export const REACTIONS = Object.keys(PRODUCTS) as Reaction[];

export function oddsName(reaction: Reaction, heat: Heat, outcome: 'product' | 'explode'): string {
  return `${reaction} ${heat} ${outcome}`;
}

export const SCIENCE_IDS = ['hot_pot', 'switch_light', 'chem_tile'] as const;
export type ScienceId = (typeof SCIENCE_IDS)[number];

export const SCIENCES: Record<ScienceId, ScienceInfo> = {
  hot_pot: {
    title: 'HotPot',
    summary: 'Find how fast a stove heats a pot at each power, from a noisy thermometer.',
    parameters: {
      low: rate('heating rate on low power'),
      high: rate('heating rate on high power'),
    },
    target: 'high',
    disturbances: {
      change: { meaning: 'Both rates are multiplied by this', size: 1.5, most: 2.5 },
      noise: { meaning: "The thermometer's sd, in °C", size: 5, most: 20 },
      offset: { meaning: 'Added to every reading, in °C', size: 10, most: 50 },
      bursts: { meaning: 'The chance that an episode has one', size: 0.3, most: 1 },
    },
  },
  switch_light: {
    title: 'SwitchLight',
    summary: 'Find how a light is wired, and how often its relay sticks.',
    parameters: {
      inverted: chance('chance that the wiring is inverted', 0.49),
      sticks: chance('chance that the relay starts stuck'),
      frees: chance('chance that a jiggle frees it', 0.25),
    },
    target: 'inverted',
    disturbances: {
      change: { meaning: 'Above 0, the wiring is swapped', size: 1, most: 1 },
      noise: { meaning: 'The chance that the light is misread', size: 0.15, most: 0.5 },
    },
  },
  chem_tile: {
    title: 'ChemTile',
    summary: 'Find how often two reactions work or explode at each temperature.',
    parameters: Object.fromEntries(
      REACTIONS.flatMap((reaction) =>
        HEATS.flatMap((heat) => [
          [
            oddsName(reaction, heat, 'product'),
            chance(`chance that ${reaction} gives ${PRODUCTS[reaction]} at ${heat} heat`),
          ],
          [
            oddsName(reaction, heat, 'explode'),
            chance(`chance that ${reaction} explodes at ${heat} heat`),
          ],
        ]),
      ),
    ),
    target: oddsName('A+B', 'high', 'product'),
    disturbances: {
      change: { meaning: 'The odds of an explosion are multiplied by this', size: 4, most: 20 },
    },
  },
};

export function parameterOf(world: ScienceId, name = SCIENCES[world].target): Parameter {
  const { parameters } = SCIENCES[world];
  const parameter = Object.hasOwn(parameters, name) && parameters[name];
  if (!parameter) throw new RangeError(`${world} has no parameter ${name}`);
  return parameter;
}

/** An action as call-style text, with what came of it. A refused one has just `refused` and `time`. */
export type Trial = { action: string; result: JsonObject };

export const QUESTION_TYPES = ['interventional', 'planning', 'counterfactual'] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

export type Question = {
  type: QuestionType;
  text: string;
  /** The same as the text says, for agents that compute. */
  about: JsonObject;
} & ({ form: 'probability' } | { form: 'choice'; options: string[] } | { form: 'number' });

/** Also the arguments of the `answer` action. A choice counts its options from 1. */
export type Answer =
  { probability: number } | { choice: number; confidence: number } | { value: number; sd: number };

/** An observation's state. */
export type ScienceView = {
  /** What could be seen before any action. */
  opening: JsonObject;
  trials: Trial[];
  actionsLeft: number;
  /** Null while experiments go on, and at the end. */
  question: Question | null;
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

export type Guess = { mean: number; sd: number };
/** By parameter. One that nothing is known of is left out. */
export type Estimates = Record<string, Guess>;

export type ScienceBelief = {
  estimates: Estimates;
  /** Of the latest result, in nats. Null when the belief makes no prediction of it. */
  surprisal: number | null;
  /** Of an imported episode: the belief in its log's own terms. */
  logged?: JsonObject;
};

/** "2.48 ± 0.21 °C/s" */
export function guessText({ mean, sd }: Guess, { unit }: Parameter): string {
  return `${mean.toFixed(2)} ± ${sd.toFixed(2)} ${unit}`.trim();
}
