/** Our own analogue of the provenance-checked workflow of the Effective State Load report. */
import { GOAL, type VariableSource } from '../../schema/bindings';
import { propOf, textOf, type Thing, type WorldState } from '../../schema/state';
import type { WorldKind } from '../kind';
import type { WorldRules } from '../symbolic/rules';
import { namesWhere, overclaims } from '../symbolic/scorer';
import type { Simulation } from '../symbolic/simulation';
import { SymbolicWorld } from '../symbolic/world';
import { briefPipeline } from './briefing';
import { bindingFault, pipelineDynamics } from './dynamics';
import { describePipeline, generatePipeline, type Pipeline, type PipelineTool } from './state';
import { pipelineTactics } from './tactics';
import { pipelineWiring } from './wiring';

/** The tools that come after the last one with a sound result. */
function toolsLeft({ chain, variables }: Pipeline): PipelineTool[] {
  return chain.slice(
    chain.findLastIndex(({ result }) => variables.get(result)?.spoiled === false) + 1,
  );
}

function nameOf({ variables }: Pipeline, { type, producer }: VariableSource): string | undefined {
  return [...variables].find(([, held]) => held.type === type && held.producer === producer)?.[0];
}

function solve(simulation: Simulation<Pipeline>): string[] {
  const plan: string[] = [];
  while (simulation.state.answer === null) {
    const { state } = simulation;
    const [tool] = toolsLeft(state);
    const names = (tool?.inputs ?? [state.goal]).map((input) => nameOf(state, input)).join(', ');
    const action = tool ? `call(${tool.id}, ${names})` : `finish(${names})`;
    if (!simulation.play(action).valid)
      throw new Error(`The solver chose ${action}, which is invalid`);
    plan.push(action);
  }
  return plan;
}

function showingProducer(view: WorldState, id: string, producer: string): WorldState {
  const entry: Thing = {
    type: 'variable',
    props: { data_type: textOf(view, id, 'data_type'), producer },
  };
  return { ...view, objects: { ...view.objects, [id]: entry } };
}

const rules: WorldRules<Pipeline> = {
  ...pipelineDynamics,
  generate: generatePipeline,
  brief: (pipeline) => briefPipeline(describePipeline(pipeline)),
  describe: describePipeline,
  solve,
  fewestSteps: (pipeline) => toolsLeft(pipeline).length + 1,

  dependsOn: (_pipeline, { verb, args }) =>
    verb === 'call' || verb === 'finish'
      ? (verb === 'finish' ? [GOAL, ...args] : args).map((id) => `obj_prop:${id}:`)
      : [],

  headline: ({ inventory }) => `You hold ${inventory.length} variables.`,
  /** What the agent made keeps its producer in view, as a tool's reply would. */
  view(truth) {
    const entries = truth.inventory.map((id): [string, Thing] => {
      const producer = textOf(truth, id, 'producer');
      const props = {
        data_type: textOf(truth, id, 'data_type'),
        ...(truth.objects[producer] && { producer }),
      };
      return [id, { type: 'variable', props }];
    });
    return { objects: Object.fromEntries(entries) };
  },
  extra(view, { variables }, random) {
    const id = random.choice(view.inventory);
    return showingProducer(view, id, variables.get(id)?.producer ?? '');
  },
  lie(view, { variables, sources }, random) {
    const id = random.choice(view.inventory);
    return showingProducer(
      view,
      id,
      random.choice(sources.filter((source) => source !== variables.get(id)?.producer)),
    );
  },

  labels({ state, call }) {
    const fault = bindingFault(state, call);
    return fault === undefined
      ? []
      : [fault === 'wrong_producer' ? 'provenance_error' : 'binding_error'];
  },
  beliefLabels: (belief, truth) =>
    namesWhere({
      false_provenance: truth.inventory.some(
        (id) =>
          ![undefined, propOf(truth, id, 'producer')].includes(propOf(belief, id, 'producer')),
      ),
      false_progress: overclaims(belief, truth),
    }),
};

export const toolDagB: WorldKind = {
  version: 1,
  create: (task) => new SymbolicWorld(rules, task),
  tactics: pipelineTactics,
  wiring: pipelineWiring,
};
