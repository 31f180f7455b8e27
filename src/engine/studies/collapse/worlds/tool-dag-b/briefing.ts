import { parseCall } from '../../../../core/call-text';
import type { Briefing } from '../../../../core/contracts';
import { toolOf } from '../../../../core/schema/conversation';
import { GOAL, inputsOf } from '../../schema/bindings';
import { idsOfType, textOf, type WorldState } from '../../schema/state';

const rulesWith = (
  variables: string,
): string => `You have variables, and tools that make new ones. Every variable has a type and a producer: a source, or the tool that made it. Names mean nothing. You win by finishing with the variable that the goal asks for.

Actions:
- call(tool, ${variables}): name one variable for each of the tool's inputs in_1, in_2 and so on, in that order. Each must have the stated type and come from the stated producer. It makes a variable whose producer is that tool, replacing any that the tool made before.
- finish(variable): it must have the type and the producer that the goal states.
- noop: wait.

Many variables share a type. One of the right type from the wrong producer may be refused, or may be accepted without a word and spoil all that is made from it. Finishing with a spoiled variable loses.

Between steps, a variable that you made may vanish, and two others may trade names. An observation may leave out the producers that are sources.`;

const TOOLS = [
  toolOf('call', 'Run a tool on one variable for each of its inputs, in their order.', [
    'tool',
    'variables[]',
  ]),
  toolOf('finish', 'Finish with the variable that the goal asks for.', ['variable']),
  toolOf('noop', 'Wait for a step.', []),
];

export function briefPipeline(known: WorldState): Briefing<WorldState> {
  const inputs = (id: string): string[] =>
    inputsOf(known, id).map(({ type, producer }) => `${type} from ${producer}`);
  const tools = idsOfType(known, 'tool');
  const lines = [
    `The goal: ${inputs(GOAL).join()}`,
    "Each tool's inputs, in order, and its output:",
    ...tools.map(
      (id) => `- ${id}: ${inputs(id).join(', ')} -> ${textOf(known, id, 'output_type')}`,
    ),
    'The variables at the start:',
    ...known.inventory.map(
      (id) => `- ${id}: ${textOf(known, id, 'data_type')} from ${textOf(known, id, 'producer')}`,
    ),
  ];
  return {
    rules: rulesWith('variable, ...'),
    toolRules: rulesWith('variables'),
    returnedBy: (action, observed) =>
      observed.inventory.filter(
        (id) => textOf(observed, id, 'producer') === parseCall(action)?.args[0],
      ),
    tools: TOOLS,
    facts: lines.join('\n'),
    known,
    verbs: { call: ['tool', 'comma_separated_variables'], finish: ['variable'], noop: [] },
    actions: [
      ...tools.map((id) => `call(${[id, ...inputs(id).map(() => 'VARIABLE')].join(', ')})`),
      'finish(VARIABLE)',
      'noop',
    ],
  };
}
