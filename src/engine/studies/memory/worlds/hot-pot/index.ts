import { rounded } from '../../../../stats/describe';
import type { Values } from '../../schema/science';
import type { Science, Simulator } from '../contracts';
import { between } from '../numbers';
import { play, type Pot } from './dynamics';
import { methodFor } from './method';
import { BOILING, BURNING, COOLING, LIMITS, ROOM } from './physics';
import { ask } from './questions';

const rates = (low: number, high: number, factor = 1): Values => ({
  low: rounded(low * factor),
  high: rounded(high * factor),
});

const PHYSICS = {
  linear: 'The pot never cools and never boils.',
  realistic: `Each second the pot also loses ${COOLING * 100}% of its excess over the room, and it boils at ${BOILING} °C.`,
};

const simulator: Simulator<Pot> = {
  rules: ({
    physics,
    difficulty = 'standard',
  }) => `A pot stands on a stove in a room at ${ROOM} °C, and starts at that temperature with the stove off. Each power adds heat at a steady rate of its own, and off adds none. ${PHYSICS[physics]} Labels and first impressions may mislead.
Actions, each taking 1 s unless it says otherwise:
- measure_temp(): reads a thermometer, which is ${difficulty === 'hard' ? 'very ' : ''}noisy.
- wait(seconds): lets up to ${LIMITS[difficulty].wait} s pass.
- touch_pot(): feels cool, warm, or above ${BURNING} °C burning.
- toggle_stove(): after its second at the old power, goes from off to low to high to off. The stove's light then shows off, dim or bright.`,
  verbs: { measure_temp: [], wait: ['seconds'], touch_pot: [], toggle_stove: [] },
  actions: ['measure_temp()', 'wait(3)', 'touch_pot()', 'toggle_stove()'],
  classic: (change) => rates(1, 2.5, change),
  drawn: (change, random) => rates(between(random, 0.4, 1.6), between(random, 1.8, 4), change),
  begin: () => ({
    state: { power: 'off', temperature: ROOM, time: 0 },
    opening: { label: 'Careful: boiling!', stove_light: 'on', time: 0 },
  }),
  play,
  ask,
  numbers: { width: 3, constant: { value: 50, sd: 24 } },
};

export const hotPot: Science = { simulator, method: methodFor };
