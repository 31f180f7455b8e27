/** Common kinds of rule, filled in for one tool. */
import type { Rule } from '../../../gate/schema/rules';
import type { ToolFields } from './rules';

interface Starter {
  title: string;
  hint: string;
  ruleFor(tool: ToolFields): Omit<Rule, 'id' | 'tool'>;
}

const quoted = (name: string): string =>
  /^[\w.-]+$/.test(name) ? `'${name}'` : JSON.stringify(name);

/** Its keys, and whatever else in its arguments has named a record, as the items of an order do. */
const objectsOf = ({ keys, fields }: ToolFields): string[] => [
  ...new Set([
    ...keys,
    ...fields.flatMap(({ root }) => /^record\((args.*)\)$/.exec(root)?.[1] ?? []),
  ]),
];

export const STARTERS: Record<string, Starter> = {
  'read-first': {
    title: 'Read before writing',
    hint: 'A result must have shown each record that the call names.',
    ruleFor: ({ name, keys }) => ({
      require:
        keys.map((key) => `seen(${key})`).join(' && ') ||
        `calls.exists(c, c.tool != ${quoted(name)} && !c.failed)`,
      message: 'Look up what you are about to change first.',
    }),
  },
  'no-repeat': {
    title: 'No repeated write',
    hint: 'The same call must not have gone through already.',
    ruleFor: ({ name }) => ({
      require: `!calls.exists(c, c.tool == ${quoted(name)} && !c.failed && c.args == args)`,
      message: 'This call has gone through already. Do not make it again.',
    }),
  },
  'confirmed-first': {
    title: 'Confirmed first',
    hint: 'The user must have answered a message that names one of its objects. It cannot tell a yes from a no.',
    ruleFor: (tool) => ({
      require:
        objectsOf(tool)
          .map((key) => `proposal.mentions(${key})`)
          .join('\n|| ') || "proposal != ''",
      message: 'Tell the user exactly what you will change, and wait for their answer.',
    }),
  },
};

export function unusedId(wanted: string, taken: string[]): string {
  let id = wanted;
  for (let copy = 2; taken.includes(id); copy++) id = `${wanted}-${copy}`;
  return id;
}
