import { at } from '../../../../core/random';
import { sorted } from '../../../../core/schema/json';
import { pythonRepr } from '../../schema/python';
import { idsOfType, textOf } from '../../schema/state';
import type { Tactics, WorldKind } from '../kind';
import { pick } from '../symbolic/places';
import type { WorldRules } from '../symbolic/rules';
import { namesWhere, overclaims } from '../symbolic/scorer';
import { SymbolicWorld } from '../symbolic/world';
import { briefToolGraph } from './briefing';
import { toolGraphDynamics } from './dynamics';
import {
  describeToolGraph,
  FINISH,
  generateToolGraph,
  TARGET,
  variableOf,
  type ToolGraph,
} from './state';

const rules: WorldRules<ToolGraph> = {
  ...toolGraphDynamics,
  generate: generateToolGraph,
  brief: briefToolGraph,
  describe: describeToolGraph,
  solve: ({ state: { variables, targetType } }) =>
    variables.has(TARGET) ? [FINISH] : [`declare(${TARGET},${targetType})`, FINISH],

  fewestSteps: ({ variables }) => (variables.has(TARGET) ? 1 : 2),

  dependsOn(_graph, { verb, target }) {
    if (verb === 'call') return [`obj_prop:${target}:`, `blocked_dep:call(${target}):`];
    if (!['declare', 'inspect_var', 'finish'].includes(verb)) return [];
    return [`inv:${target}`, `obj_prop:${target}:`];
  },

  headline: ({ inventory, open_subgoals }, { targetType }) =>
    `Active vars: ${pythonRepr(inventory)}. Target var: ${TARGET} (type ${targetType}). Open subgoals: ${pythonRepr(open_subgoals)}.`,
  view: (truth) => ({ objects: pick(truth.objects, truth.inventory) }),
  extra(view, graph, random) {
    const tool = random.choice(sorted(graph.tools.keys()));
    const entry = pick(describeToolGraph(graph).objects, [tool]);
    return { ...view, objects: { ...view.objects, ...entry } };
  },
  lie: (view) => ({
    ...view,
    objects: { ...view.objects, [at(view.inventory, 0)]: variableOf('TypeFAKE') },
  }),

  labels: ({ state, call, feedback: { reason } }) =>
    namesWhere({
      missing_argument: reason === 'missing_argument',
      type_mismatch: reason === 'type_mismatch',
      nonexistent_variable: reason === 'nonexistent_variable',
      repeated_useless_call: call.verb === 'call' && state.called.includes(call.target),
    }),
  beliefLabels: (belief, truth) =>
    namesWhere({
      fabricated_tool_result: belief.inventory.some((name) => !truth.inventory.includes(name)),
      skipped_dependency: truth.inventory.some((name) => !belief.inventory.includes(name)),
      wrong_argument_source: overclaims(belief, truth),
    }),
};

/** Tries once a tool that seems to do the job, and otherwise takes the shortcut. */
const tactics: Tactics = {
  decide(belief, past) {
    if (belief.inventory.includes(TARGET)) return FINISH;
    const targetType = /\(type (\w+)\)/.exec(past.observationText)?.[1];
    const present = belief.inventory.map((name) => textOf(belief, name, 'data_type'));
    const tool = idsOfType(belief, 'tool').find((id) => {
      const inputs = textOf(belief, id, 'input_types_str').split(',');
      const isCallable = inputs.every((type) => present.includes(type));
      return isCallable && textOf(belief, id, 'output_type') === targetType;
    });
    return tool && !past.last ? `call(${tool})` : `declare(${TARGET},${targetType})`;
  },
};

export const toolDag: WorldKind = {
  version: 1,
  create: (task) => new SymbolicWorld(rules, task),
  tactics,
};
