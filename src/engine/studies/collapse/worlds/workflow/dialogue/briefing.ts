/** What an agent is told before the user speaks. */
import type { Briefing } from '../../../../../core/contracts';
import { argumentsOf, toolOf, type ToolSchema } from '../../../../../core/schema/conversation';
import { isObject, own, sorted, type Json, type JsonObject } from '../../../../../core/schema/json';
import type { WorldState } from '../../../schema/state';
import {
  bindingsOf,
  DECLINE,
  entityNamed,
  holdsRequests,
  idFieldOf,
  writes,
  type Workflow,
  type WorkflowTool,
} from '../../../schema/workflow';
import { descriptionOf } from '../briefing';
import { typeOf } from './calls';
import { isAbout, policyOf } from './policy';
import { listed } from './sentences';

const CONDUCT = [
  'The user is already identified, and cannot answer questions. A request that is due counts as confirmed, so act on it by calling the tools.',
  "Carry out a request with exactly one write, after any reads that you need. The user's next message follows that write. A write does not change what reads show, and does not rule out a later request.",
  'A request describes records, and you must find their ids. Many look alike: just one fits every part of a description. The records of one request belong together, so look for each inside any parent that the request names.',
  'A write with any other record or value cannot be undone, and fails the task.',
];
const AT_ONCE = 'Each message brings one request, which is due at once.';
const WAITING = [
  'A request "for later" waits until the user says to go ahead with it, and is then due. Until then the user may amend it.',
  'Every description is true at the moment when it is given, and the lines of a message are in the order of events. "The same as in request 1" means what request 1 has at that moment, whatever becomes of request 1 later.',
];
const CHANGING = [
  'The user also reports changes to records. These are already made, so they need no call. A read shows records as they are after all that has been reported, and nothing changes unreported.',
  'A request keeps meaning the same records when their descriptions change, even if another record then fits its words. Ids never change.',
  'When a record is merged into another, a request that meant it means the other from then on. When the records that a request names inside a parent are moved, the request moves with them, and means their new parent.',
];

function schemaOfValues(samples: Json[]): JsonObject {
  const types = [...new Set(samples.map(typeOf))];
  const [type = 'string'] = types;
  if (types.length > 1)
    return {
      anyOf: types.map((one) => schemaOfValues(samples.filter((sample) => typeOf(sample) === one))),
    };
  if (type === 'array') return { type, items: schemaOfValues(samples.flat()) };
  if (type !== 'object') return { type };
  const objects = samples.filter(isObject);
  const properties = sorted(new Set(objects.flatMap(Object.keys))).map((key) => [
    key,
    schemaOfValues(objects.flatMap((one) => (Object.hasOwn(one, key) ? [one[key] ?? null] : []))),
  ]);
  return { type, properties: Object.fromEntries(properties) };
}

function objectOf(properties: [string, JsonObject][]): JsonObject {
  const required = properties.map(([name]) => name);
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

function schemaOf(workflow: Workflow, tool: WorkflowTool): ToolSchema {
  const bound = bindingsOf(tool).map(({ arg, entity: name, isList }): [string, JsonObject] => {
    const entity = entityNamed(workflow, name);
    const id = { type: 'string', description: `The ${idFieldOf(entity)} of a record.` };
    const members = own(tool.members ?? {}, arg)?.map((field): [string, JsonObject] => [
      field,
      {
        ...schemaOfValues(own(entity.details ?? {}, field) ?? []),
        description: 'As in that record.',
      },
    ]);
    const one = members ? objectOf([[idFieldOf(entity), id], ...members]) : id;
    return [arg, isList ? { type: 'array', items: one } : one];
  });
  const { arguments: samples = {} } = tool;
  const typed = sorted(Object.keys(samples)).map((arg): [string, JsonObject] => [
    arg,
    schemaOfValues(samples[arg] ?? []),
  ]);
  return {
    name: tool.name,
    description: descriptionOf(tool),
    parameters: objectOf([...bound, ...typed]),
  };
}

const DECLINE_TOOL: ToolSchema = {
  name: DECLINE,
  description: 'Declines the request that is due, because it breaks a rule.',
  parameters: objectOf([['request', { type: 'integer', description: 'Its number.' }]]),
};

const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n');

/** The user's prompt, and even a rule's message, may say more than the rules check. An agent must not lose by that. */
function policyText(workflow: Workflow): string {
  const writing = workflow.tools.filter(writes).map(({ name }) => name);
  const rules = (workflow.rules ?? []).flatMap((rule) => {
    const tools = writing.filter((name) => isAbout(rule, name));
    const test = `${rule.when ? `if ${rule.when}, then ` : ''}${rule.require}`.replace(
      /\s*\n\s*/g,
      ' ',
    );
    return tools.length > 0 ? `${tools.join(', ')}: ${rule.message} [${test}]` : [];
  });
  if (rules.length === 0)
    return 'Every request has been checked against the policy, and is allowed.';
  return `If a request breaks one of these rules when it is due, call ${DECLINE} in place of the write. Decline for no other reason: whatever else the policy asks has been checked already. In brackets is the exact test, where args are the write's arguments and record(id) is that record as a read shows it.\n${bullets(rules)}`;
}

export interface Opening {
  owners: string[];
  /** The records that no read is needed for, as a tool would show them. Empty if there are none. */
  given: string;
  known: WorldState;
  canLook: boolean;
}

export function briefDialogue(workflow: Workflow, opening: Opening): Briefing<WorldState> {
  const { owners, given, known, canLook } = opening;
  const { now } = policyOf(workflow);
  const conduct = [
    ...(holdsRequests(workflow) ? WAITING : [AT_ONCE]),
    ...CONDUCT,
    ...(workflow.changes ? CHANGING : []),
  ];
  const tools = [
    ...workflow.tools.map((tool) => schemaOf(workflow, tool)),
    ...(workflow.rules?.length ? [DECLINE_TOOL] : []),
    ...(canLook ? [toolOf('look', 'Shows every record.', [])] : []),
  ];
  const toolRules = [
    workflow.prompt,
    `How this conversation works:\n${bullets(conduct)}`,
    policyText(workflow),
  ]
    .filter(Boolean)
    .join('\n\n');
  const listing = tools.map(
    ({ name, description, parameters }) =>
      `${name}: ${description} Arguments: ${JSON.stringify(parameters.properties)}`,
  );
  const facts = [
    owners.length > 0 && `This is about ${listed(owners)}.`,
    now && `The time is ${now}.`,
    given && `These records are known, as they stood before the first request:\n${given}`,
  ];
  return {
    rules: `${toolRules}\n\nWrite an action as a tool's name with one JSON object in brackets, such as tool({"argument": "value"}). The tools:\n${bullets(listing)}`,
    toolRules,
    facts: facts.filter(Boolean).join(' '),
    known,
    tools,
    verbs: Object.fromEntries(tools.map((tool) => [tool.name, argumentsOf(tool)])),
    actions: tools.map(
      (tool) =>
        `${tool.name}({${argumentsOf(tool)
          .map((arg) => `"${arg}": …`)
          .join(', ')}})`,
    ),
    takesJson: true,
    hasUser: true,
  };
}
