import { sorted } from '../../../../core/schema/json';
import { GOAL, inputProps, inputsOf, type VariableSource } from '../../schema/bindings';
import { EMPTY_STATE, idsOfType, onlyThings, textOf, type WorldState } from '../../schema/state';
import type { Wiring } from '../kind';
import { briefPipeline } from './briefing';

/** A task that ends once `goal` is met, with just these variables and tools. */
function sliceOf(
  known: WorldState,
  goal: VariableSource[],
  variables: string[],
  tools: string[] = [],
): WorldState {
  return {
    ...EMPTY_STATE,
    objects: {
      [GOAL]: { type: 'subgoal', props: inputProps(goal) },
      ...onlyThings(known, [...tools, ...variables]),
    },
    inventory: sorted(variables),
    open_subgoals: [GOAL],
  };
}

/** Going back from the goal, the first step that waits for no tool's result. */
function nextConsumer(known: WorldState, consumer = GOAL): string {
  const tools = idsOfType(known, 'tool');
  const unmade = inputsOf(known, consumer).find(
    ({ producer }) =>
      tools.includes(producer) &&
      !known.inventory.some((id) => textOf(known, id, 'producer') === producer),
  );
  return unmade ? nextConsumer(known, unmade.producer) : consumer;
}

export const pipelineWiring: Wiring = {
  brief: briefPipeline,
  resourcesIn: ({ inventory }) => inventory,

  objections(known, { verb, args }) {
    if (verb !== 'call' && verb !== 'finish') return [];
    const [consumer = '', ...names] = verb === 'finish' ? [GOAL, ...args] : args;
    return inputsOf(known, consumer).flatMap(({ slot, type, producer }, index) => {
      const name = names[index] ?? 'Nothing';
      if (!known.inventory.includes(name)) return `${name} is not a variable that you hold.`;
      const [has, from] = [textOf(known, name, 'data_type'), textOf(known, name, 'producer')];
      return has === type && from === producer
        ? []
        : `${name} is ${has} from ${from}, but ${slot} of ${consumer} takes ${type} from ${producer}.`;
    });
  },

  nextStage(known) {
    const consumer = nextConsumer(known);
    const inputs = inputsOf(known, consumer);
    const result = { type: textOf(known, consumer, 'output_type'), producer: consumer };
    return {
      name: consumer,
      verb: consumer === GOAL ? 'finish' : 'call',
      needs: inputs.map((input) => ({
        name: input.slot,
        candidates: known.inventory.filter((id) => textOf(known, id, 'data_type') === input.type),
        search: (ids) => sliceOf(known, [input], ids),
      })),
      together: (ids) =>
        consumer === GOAL ? sliceOf(known, inputs, ids) : sliceOf(known, [result], ids, [consumer]),
    };
  },
};
