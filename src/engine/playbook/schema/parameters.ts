/** The worlds that a playbook's estimates can be about, with their parameters. */
import type { Guess } from '../../core/schema/entry';

/** A hidden quantity that stays fixed over a sequence, and so is worth remembering. */
export interface Parameter {
  title: string;
  unit: string;
  /** The values that it can take, as every agent is told. */
  range: [number, number];
  /** An estimate that misses by more than this is wrong. */
  tolerance: number;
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

export interface ParameterSet {
  title: string;
  parameters: Record<string, Parameter>;
}

export const PARAMETER_SETS: Record<ScienceId, ParameterSet> = {
  hot_pot: {
    title: 'HotPot',
    parameters: {
      low: rate('heating rate on low power'),
      high: rate('heating rate on high power'),
    },
  },
  switch_light: {
    title: 'SwitchLight',
    parameters: {
      inverted: chance('chance that the wiring is inverted', 0.49),
      sticks: chance('chance that the relay starts stuck'),
      frees: chance('chance that a jiggle frees it', 0.25),
    },
  },
  chem_tile: {
    title: 'ChemTile',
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
  },
};

export function parameterOf(world: ScienceId, name: string): Parameter {
  const { parameters } = PARAMETER_SETS[world];
  const parameter = Object.hasOwn(parameters, name) && parameters[name];
  if (!parameter) throw new RangeError(`${world} has no parameter ${name}`);
  return parameter;
}

/** "2.48 ± 0.21 °C/s" */
export function guessText({ mean, sd }: Guess, { unit }: Parameter): string {
  return `${mean.toFixed(2)} ± ${sd.toFixed(2)} ${unit}`.trim();
}
