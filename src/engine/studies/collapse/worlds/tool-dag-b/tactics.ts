import { GOAL, inputsOf, type VariableSource } from '../../schema/bindings';
import { idsOfType, textOf, type WorldState } from '../../schema/state';
import type { Tactics } from '../kind';

/** Names the variable for an input, or nothing if it has yet to be made. */
type Choose = (input: VariableSource) => string | undefined;

/** Works back from the goal to the first call whose inputs all seem to exist. */
function nextAction(
  state: WorldState,
  choose: Choose,
  makerOf: (input: VariableSource) => string | undefined,
): string {
  const tried = new Set<string>();
  for (let consumer = GOAL; ;) {
    tried.add(consumer);
    const inputs = inputsOf(state, consumer);
    const names = inputs.map(choose);
    const lacking = inputs[names.indexOf(undefined)];
    if (!lacking && inputs.length > 0) {
      return consumer === GOAL
        ? `finish(${names.join()})`
        : `call(${[consumer, ...names].join(', ')})`;
    }
    const maker = lacking && makerOf(lacking);
    if (!maker || tried.has(maker)) return 'noop';
    consumer = maker;
  }
}

function ofType(state: WorldState, type: string): string[] {
  return state.inventory.filter((id) => textOf(state, id, 'data_type') === type);
}

/** Minds producers. Where it does not know one, it guesses among the variables that might fit. */
export const pipelineTactics: Tactics = {
  decide(belief, _past, random) {
    const isTool = (id: string): boolean => idsOfType(belief, 'tool').includes(id);
    const choose: Choose = ({ type, producer }) => {
      const typed = ofType(belief, type);
      const certain = typed.find((id) => textOf(belief, id, 'producer') === producer);
      const possible = typed.filter((id) => textOf(belief, id, 'producer') === '');
      return certain ?? (possible.length > 0 ? random.choice(possible) : undefined);
    };
    return nextAction(belief, choose, ({ producer }) => (isTool(producer) ? producer : undefined));
  },
};

/** Takes the first variable of the right type, wherever it came from. */
export function matchByType(state: WorldState): string {
  const makerOf = ({ type }: VariableSource): string | undefined =>
    idsOfType(state, 'tool').find((id) => textOf(state, id, 'output_type') === type);
  return nextAction(state, ({ type }) => ofType(state, type)[0], makerOf);
}
