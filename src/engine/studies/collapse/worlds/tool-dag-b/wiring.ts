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

  writeOf({ verb, args }) {
    if (verb !== 'call' && verb !== 'finish') return undefined;
    const [tool = '', ...variables] = verb === 'finish' ? [GOAL, ...args] : args;
    return { tool, args: { variables } };
  },

  rules: (known) =>
    [...idsOfType(known, 'tool'), GOAL].flatMap((tool) =>
      inputsOf(known, tool).map(({ slot, type, producer }, index) => {
        const name = `args.variables[${index}]`;
        return {
          id: `${tool}-${slot}`,
          tool,
          require: `size(args.variables) > ${index} && ${name} in record('agent').holds && record(${name}).data_type == '${type}' && record(${name}).producer == '${producer}'`,
          message: `${slot} of ${tool} takes a variable that you hold, of ${type} and from ${producer}. This one is not.`,
        };
      }),
    ),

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
