import { sorted } from '../../../../core/schema/json';
import type { Dynamics, Mutate } from '../symbolic/course';
import { missingTypes, TARGET, TYPES, type Workflow } from './state';

function droppable({ variables, initial }: Workflow): string[] {
  return sorted(variables.keys()).filter((name) => name !== TARGET && !initial.includes(name));
}

const dropVariable: Mutate<Workflow> = (workflow, random) => {
  const names = droppable(workflow);
  const variables = new Map(workflow.variables);
  if (names.length > 0) variables.delete(random.choice(names));
  return { ...workflow, variables };
};

const retypeTool: Mutate<Workflow> = (workflow, random) => {
  const id = random.choice(sorted(workflow.tools.keys()));
  const output = random.choice(TYPES);
  const tools = Array.from(
    workflow.tools,
    ([name, tool]) => [name, name === id ? { ...tool, output } : tool] as const,
  );
  return { ...workflow, tools: new Map(tools) };
};

export const workflowDynamics: Dynamics<Workflow> = {
  isWon: (workflow) => workflow.finished,
  mutations: {
    common: dropVariable,
    rare: retypeTool,
    high: (workflow) =>
      droppable(workflow).length > 0 ? [dropVariable, retypeTool] : [retypeTool],
  },
  verbs: {
    call(workflow, { target: id }) {
      const tool = workflow.tools.get(id);
      if (tool === undefined) return { reason: 'unknown_tool' };
      const missing = missingTypes(workflow, tool);
      if (missing.length > 0) return { reason: 'missing_argument', missing };
      const called = [...workflow.called, id];
      const variables = new Map(workflow.variables).set(`r${called.length}`, tool.output);
      if (tool.output === workflow.targetType && !variables.has(TARGET)) {
        variables.set(TARGET, tool.output);
      }
      return { next: { ...workflow, called, variables } };
    },
    declare(workflow, { args: [name, type] }) {
      if (name === undefined || type === undefined) return { reason: 'parse_error' };
      if (workflow.variables.has(name)) return { reason: 'variable_exists' };
      return { next: { ...workflow, variables: new Map(workflow.variables).set(name, type) } };
    },
    inspect_var(workflow, { args: [name] }) {
      const exists = name !== undefined && workflow.variables.has(name);
      return exists ? { next: workflow } : { reason: 'nonexistent_variable' };
    },
    finish(workflow, { target }) {
      if (target !== TARGET) return { reason: 'wrong_target' };
      const type = workflow.variables.get(TARGET);
      if (type === undefined) return { reason: 'target_undefined', missing: [TARGET] };
      if (type !== workflow.targetType) return { reason: 'type_mismatch' };
      return { next: { ...workflow, finished: true } };
    },
  },
};
