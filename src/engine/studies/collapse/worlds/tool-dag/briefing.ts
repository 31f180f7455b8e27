import type { Briefing } from '../../../../core/contracts';
import { toolOf } from '../../../../core/schema/conversation';
import { sorted } from '../../../../core/schema/json';
import { EMPTY_STATE, type WorldState } from '../../schema/state';
import { callsOf } from '../symbolic/calls';
import { pick } from '../symbolic/places';
import { describeToolGraph, FINISH, type ToolGraph } from './state';

const RULES = `You have typed variables and tools that make new ones. You win by finishing with a variable named TARGET of the target type.

Actions:
- call(tool): needs some variable of each of the tool's input types, and makes a variable of its output type. The first output of the target type also becomes TARGET.
- declare(name,type): makes a variable with a name that is not yet in use.
- finish(TARGET): works once TARGET exists with the target type.
- inspect_var(variable), noop: change nothing.

Between steps, a variable that you made may vanish and a tool's output type may change. An observation may show only the variables.`;

const TOOLS = [
  toolOf('call', 'Run a tool for each of whose input types some variable exists.', ['tool']),
  toolOf('declare', 'Make a variable with an unused name.', ['name', 'type']),
  toolOf('finish', 'Finish with the variable TARGET.', ['variable']),
  toolOf('inspect_var', 'Look at a variable, which changes nothing.', ['variable']),
  toolOf('noop', 'Wait for a step.', []),
];

export function briefToolGraph(graph: ToolGraph): Briefing<WorldState> {
  const { tools, initial } = graph;
  const signatures = Array.from(
    tools,
    ([id, { inputs, output }]) => `- ${id}: ${inputs.join(', ')} -> ${output}`,
  );
  return {
    rules: RULES,
    tools: TOOLS,
    verbs: {
      call: ['tool'],
      declare: ['name', 'type'],
      finish: ['variable'],
      inspect_var: ['variable'],
      noop: [],
    },
    facts: `Each tool's input and output types at the start:\n${signatures.join('\n')}`,
    known: { ...EMPTY_STATE, objects: pick(describeToolGraph(graph).objects, [...tools.keys()]) },
    actions: sorted([
      'noop',
      FINISH,
      'declare(NEW_VAR,VAL)',
      ...callsOf('call', tools.keys()),
      ...callsOf('inspect_var', initial),
    ]),
  };
}
