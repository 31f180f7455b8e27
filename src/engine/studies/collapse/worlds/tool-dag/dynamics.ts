import { sorted } from '../../../../core/schema/json';
import type { Dynamics, Mutate } from '../symbolic/simulation';
import { missingTypes, TARGET, TYPES, type ToolGraph } from './state';

function droppable({ variables, initial }: ToolGraph): string[] {
  return sorted(variables.keys()).filter((name) => name !== TARGET && !initial.includes(name));
}

const dropVariable: Mutate<ToolGraph> = (graph, random) => {
  const names = droppable(graph);
  const variables = new Map(graph.variables);
  if (names.length > 0) variables.delete(random.choice(names));
  return { ...graph, variables };
};

const retypeTool: Mutate<ToolGraph> = (graph, random) => {
  const id = random.choice(sorted(graph.tools.keys()));
  const output = random.choice(TYPES);
  const tools = Array.from(
    graph.tools,
    ([name, tool]) => [name, name === id ? { ...tool, output } : tool] as const,
  );
  return { ...graph, tools: new Map(tools) };
};

export const toolGraphDynamics: Dynamics<ToolGraph> = {
  isWon: (graph) => graph.finished,
  mutations: {
    common: dropVariable,
    rare: retypeTool,
    high: (graph) => (droppable(graph).length > 0 ? [dropVariable, retypeTool] : [retypeTool]),
  },
  verbs: {
    call(graph, { target: id }) {
      const tool = graph.tools.get(id);
      if (tool === undefined) return { reason: 'unknown_tool' };
      const missing = missingTypes(graph, tool);
      if (missing.length > 0) return { reason: 'missing_argument', missing };
      const called = [...graph.called, id];
      const variables = new Map(graph.variables).set(`r${called.length}`, tool.output);
      if (tool.output === graph.targetType && !variables.has(TARGET)) {
        variables.set(TARGET, tool.output);
      }
      return { next: { ...graph, called, variables } };
    },
    declare(graph, { args: [name, type] }) {
      if (name === undefined || type === undefined) return { reason: 'parse_error' };
      if (graph.variables.has(name)) return { reason: 'variable_exists' };
      return { next: { ...graph, variables: new Map(graph.variables).set(name, type) } };
    },
    inspect_var(graph, { args: [name] }) {
      const exists = name !== undefined && graph.variables.has(name);
      return exists ? { next: graph } : { reason: 'nonexistent_variable' };
    },
    finish(graph, { target }) {
      if (target !== TARGET) return { reason: 'wrong_target' };
      const type = graph.variables.get(TARGET);
      if (type === undefined) return { reason: 'target_undefined', missing: [TARGET] };
      if (type !== graph.targetType) return { reason: 'type_mismatch' };
      return { next: { ...graph, finished: true } };
    },
  },
};
