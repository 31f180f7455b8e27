/** A whole collapse world in one file: of SC lamps, light the DD that are named. */
import {
  EMPTY_STATE,
  idsOfType,
  propOf,
  type WorldState,
} from '../../../src/engine/studies/collapse/schema/state';
import type { WorldKind } from '../../../src/engine/studies/collapse/worlds/kind';
import {
  callsOf,
  numbered,
  toggled,
} from '../../../src/engine/studies/collapse/worlds/symbolic/calls';
import type { WorldRules } from '../../../src/engine/studies/collapse/worlds/symbolic/rules';
import type { Mutate } from '../../../src/engine/studies/collapse/worlds/symbolic/simulation';
import { SymbolicWorld } from '../../../src/engine/studies/collapse/worlds/symbolic/world';

interface Hall {
  lamps: string[];
  wanted: string[];
  lit: ReadonlySet<string>;
}

const unlit = ({ wanted, lit }: Hall): string[] => wanted.filter((id) => !lit.has(id));

function describe({ lamps, wanted, lit }: Hall): WorldState {
  const things = lamps.map((id) => [
    id,
    { type: 'lamp', props: { wanted: wanted.includes(id), on: lit.has(id) } },
  ]);
  return { ...EMPTY_STATE, objects: Object.fromEntries(things) };
}

/** Only lamps that do not matter change by themselves, so a plan stays good. */
const flicker: Mutate<Hall> = (hall, random) => {
  const id = random.choice(hall.lamps);
  return hall.wanted.includes(id) ? hall : { ...hall, lit: toggled(hall.lit, id) };
};

const rules: WorldRules<Hall> = {
  // A task. All luck comes from `random`, which is what makes a seed repeat.
  generate({ sc, dd }, random) {
    const lamps = numbered('lamp_', sc);
    return { lamps, wanted: random.sample(lamps, Math.min(dd, sc)), lit: new Set() };
  },
  describe,
  brief: (hall) => ({
    rules: 'press(lamp) turns a lamp on or off. You win once every wanted lamp is on.',
    facts: `Wanted: ${hall.wanted.join(', ')}.`,
    known: describe(hall),
    actions: [...callsOf('press', hall.lamps), 'noop'],
    verbs: { press: ['lamp'], noop: [] },
  }),

  // What actions do.
  verbs: {
    press: (hall, { target }) =>
      hall.lamps.includes(target)
        ? { next: { ...hall, lit: toggled(hall.lit, target) } }
        : { reason: 'unknown_lamp' },
  },
  mutations: { common: flicker, rare: flicker, high: () => [flicker] },
  isWon: (hall) => unlit(hall).length === 0,

  // For the oracle, the step budget and early stopping.
  solve: ({ state }) => callsOf('press', unlit(state)),
  fewestSteps: (hall) => unlit(hall).length,

  // What is seen under noise: here nothing but the briefing.
  headline: (_truth, { lit }) => `${lit.size} lamps are on.`,
  view: () => ({}),
  extra: (view) => view,
  lie: (view) => view,

  // For scoring a belief.
  dependsOn: (_hall, { target }) => [`obj_prop:${target}:`],
  labels: () => [],
  beliefLabels: () => [],
};

export const lamps: WorldKind = {
  version: 1,
  create: (task) => new SymbolicWorld(rules, task),
  // How the bounded agent plays. It has only its belief, so what it forgets misleads it.
  tactics: {
    decide(belief) {
      const isDue = (id: string): boolean =>
        propOf(belief, id, 'wanted') === true && propOf(belief, id, 'on') !== true;
      return callsOf('press', idsOfType(belief, 'lamp').filter(isDue))[0] ?? 'noop';
    },
  },
};
