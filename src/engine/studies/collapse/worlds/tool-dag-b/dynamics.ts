import type { ParsedCall } from '../../../../core/call-text';
import type { VariableSource } from '../../schema/bindings';
import type { Dynamics, Mutate } from '../symbolic/simulation';
import type { Pipeline } from './state';

export type BindingFault =
  'unknown_tool' | 'wrong_arity' | 'unknown_variable' | 'wrong_type' | 'wrong_producer';

function faultIn(
  { variables }: Pipeline,
  inputs: VariableSource[],
  names: string[],
): BindingFault | undefined {
  if (names.length !== inputs.length) return 'wrong_arity';
  const bound = names.map((name) => variables.get(name));
  if (bound.includes(undefined)) return 'unknown_variable';
  if (inputs.some(({ type }, index) => bound[index]?.type !== type)) return 'wrong_type';
  return inputs.some(({ producer }, index) => bound[index]?.producer !== producer)
    ? 'wrong_producer'
    : undefined;
}

/** What is wrong with the variables that a call names. It never says which, so guessing stays costly. */
export function bindingFault(
  pipeline: Pipeline,
  { verb, target, args }: ParsedCall,
): BindingFault | undefined {
  if (verb === 'finish') return faultIn(pipeline, [pipeline.goal], args);
  if (verb !== 'call') return undefined;
  const tool = pipeline.chain.find(({ id }) => id === target);
  return tool ? faultIn(pipeline, tool.inputs, args.slice(1)) : 'unknown_tool';
}

/** Refuses a call, or else says whether what it makes is spoiled. */
function bind(pipeline: Pipeline, call: ParsedCall): { reason: string } | { spoiled: boolean } {
  const reason = bindingFault(pipeline, call);
  if (reason && (pipeline.isStrict || reason !== 'wrong_producer')) return { reason };
  return {
    spoiled:
      reason !== undefined || call.args.some((name) => pipeline.variables.get(name)?.spoiled),
  };
}

const expireResult: Mutate<Pipeline> = (pipeline, random) => {
  const variables = new Map(pipeline.variables);
  variables.delete(random.choice(pipeline.chain).result);
  return { ...pipeline, variables };
};

const swapDecoys: Mutate<Pipeline> = (pipeline, random) => {
  if (pipeline.decoys.length === 0) return pipeline;
  const [from, to] = [random.choice(pipeline.decoys), random.choice(pipeline.decoys)];
  const [a, b] = [pipeline.variables.get(from), pipeline.variables.get(to)];
  return a && b
    ? { ...pipeline, variables: new Map(pipeline.variables).set(from, b).set(to, a) }
    : pipeline;
};

export const pipelineDynamics: Dynamics<Pipeline> = {
  isWon: ({ answer }) => answer === 'right',
  isLost: ({ answer }) => answer === 'wrong',
  mutations: { common: expireResult, rare: swapDecoys, high: () => [expireResult, swapDecoys] },
  verbs: {
    call(pipeline, call) {
      const bound = bind(pipeline, call);
      if ('reason' in bound) return bound;
      const variables = new Map(pipeline.variables);
      for (const { id, output, result } of pipeline.chain) {
        if (id === call.target) variables.set(result, { type: output, producer: id, ...bound });
      }
      return { next: { ...pipeline, variables } };
    },
    finish(pipeline, call) {
      const bound = bind(pipeline, call);
      return 'reason' in bound
        ? bound
        : { next: { ...pipeline, answer: bound.spoiled ? 'wrong' : 'right' } };
    },
  },
};
