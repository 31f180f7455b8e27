import { parseCall } from '../../../../core/call-text';
import type { Briefing } from '../../../../core/contracts';
import { toolOf, type ToolSchema } from '../../../../core/schema/conversation';
import { byCodePoint, type Json } from '../../../../core/schema/json';
import { PICK } from '../../schema/matching';
import {
  CALLS,
  entityOfRecord,
  entityOfWant,
  recordsIn,
  REQUEST,
  VALUES,
  wantsIn,
} from '../../schema/requests';
import { idsOfType, textOf, type WorldState } from '../../schema/state';
import {
  bindingsOf,
  toolNamed,
  writes,
  type Workflow,
  type WorkflowTool,
} from '../../schema/workflow';
import { boundBy, relatedTo } from './relations';

const JOB = 'Carry out each request with one call of its tool.';
const CHAT_JOB =
  'Carry out each request with one write, after any reads that you need. In a request, a name such as want_1 stands for the id of the record that is described under it.';
const RULES = `A request describes records, and you must find their ids. Many records look alike: the right one meets every part of its description. A write to any other record cannot be undone, and loses. Records may change between steps, and you see each as it was when you last read it. If a write is refused as a stale read, read again.`;

function describeTool(tool: WorkflowTool): string {
  const args = bindingsOf(tool).map(
    ({ arg, entity, isList }) =>
      `${arg}: ${isList ? `${entity} ids, with commas between` : `${entity} id`}`,
  );
  return `- ${tool.name}(${args.join('; ')}): ${descriptionOf(tool)}`;
}

export function descriptionOf(tool: WorkflowTool): string {
  const effect = writes(tool)
    ? 'It writes.'
    : `It returns the related records of: ${tool.returns.join(', ')}.`;
  return [tool.description, effect].join(' ').trim();
}

function schemaOf(tool: WorkflowTool): ToolSchema {
  return toolOf(
    tool.name,
    descriptionOf(tool),
    bindingsOf(tool).map(({ arg, isList }) => (isList ? `${arg}[]` : arg)),
  );
}

/** `known` holds the requests, their wants, and any records that are given from the start. */
export function briefJob(workflow: Workflow, known: WorldState): Briefing<WorldState> {
  const propsOf = (id: string, say: (value: Json) => string): string =>
    Object.entries(known.objects[id]?.props ?? {})
      .filter(([name]) => name !== CALLS && name !== VALUES)
      .sort(([a], [b]) => byCodePoint(a, b))
      .map(([name, value]) => `${name} = ${say(value)}`)
      .join('; ');
  const quoted = (value: Json): string =>
    entityOfWant(known, String(value)) ? String(value) : JSON.stringify(value);
  const requests = idsOfType(known, REQUEST);
  const records = recordsIn(known);
  const lines = [
    'The requests:',
    ...requests.map(
      (id) => `- ${id}: call ${textOf(known, id, CALLS)} with ${propsOf(id, String)}`,
    ),
    'The records that they mean:',
    ...wantsIn(known).map(
      (id) => `- ${id}: the ${entityOfWant(known, id)} with ${propsOf(id, quoted)}`,
    ),
    ...(records.length > 0 ? ['The records known at the start:'] : []),
    ...records.map((id) => `- ${id}: ${entityOfRecord(known, id)} with ${propsOf(id, quoted)}`),
  ];
  const verbs = requests.some((id) => textOf(known, id, CALLS) === PICK)
    ? { [PICK]: ['record'] }
    : Object.fromEntries(
        workflow.tools.map((tool) => [tool.name, bindingsOf(tool).map(({ arg }) => arg)]),
      );
  const tools = ['Tools:', ...workflow.tools.map(describeTool), '- noop: wait.'].join('\n');
  return {
    rules: [workflow.prompt, `${JOB} ${RULES}`, tools].filter(Boolean).join('\n\n'),
    toolRules: [workflow.prompt, `${CHAT_JOB} ${RULES}`].filter(Boolean).join('\n\n'),
    returnedBy(action, observed) {
      const call = parseCall(action);
      const tool = call && toolNamed(workflow, call.verb);
      return tool ? relatedTo(workflow, observed, tool, boundBy(tool, call)) : [];
    },
    facts: lines.join('\n'),
    known,
    verbs: { ...verbs, noop: [] },
    tools: [
      ...workflow.tools.map(schemaOf),
      toolOf(PICK, 'Name the record that is wanted.', ['record']),
      toolOf('noop', 'Wait for a step.', []),
    ],
    actions: [
      ...Object.entries(verbs).map(
        ([verb, args]) => `${verb}(${args.map((arg) => arg.toUpperCase()).join(', ')})`,
      ),
      'noop',
    ],
  };
}
