/** The rules file. It uses zod's small build, since the library carries it. */
import * as z from 'zod/mini';

export const RULES_FORMAT = 'faultline-rules';
export const RULE_LIMITS = { rules: 200, characters: 4000 };
/** As a rule's tool, it means every tool that writes. */
export const ANY_WRITE = '*';

const text = (longest: number): z.ZodMiniString<string> =>
  z
    .string({ error: ({ input }) => (input === undefined ? 'This is needed' : 'Expected text') })
    .check(
      z.trim(),
      z.minLength(1, 'This is needed'),
      z.maxLength(longest, `At most ${longest} characters`),
    );

const fields = <Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `There is no field "${issue.keys[0]}"`
        : 'Expected an object',
  });

/** YAML reads a bare `true` or `false` as no text. */
const expression = z.pipe(
  z.transform((given: unknown) => (typeof given === 'boolean' ? String(given) : given)),
  text(RULE_LIMITS.characters),
);

export const rule = fields({
  id: text(100),
  tool: z.union(
    [text(200), z.array(text(200)).check(z.minLength(1, 'Name a tool'))],
    "Expected a tool's name, or a list of them",
  ),
  when: z.optional(expression),
  require: expression,
  /** What the agent is told when it breaks the rule. */
  message: text(2000),
  /** The sentence of the policy that it stands for. */
  source: z.optional(text(2000)),
});
export type Rule = z.infer<typeof rule>;

export const ruleList = z.array(rule, 'Expected a list of rules').check(
  z.maxLength(RULE_LIMITS.rules, `At most ${RULE_LIMITS.rules} rules`),
  z.superRefine((rules, context) => {
    for (const [index, { id }] of rules.entries())
      if (rules.findIndex((other) => other.id === id) < index)
        context.addIssue({
          code: 'custom',
          path: [index, 'id'],
          message: `Two rules are named "${id}"`,
        });
  }),
);

export const rulesFile = fields({
  format: z.literal(RULES_FORMAT, `Expected "${RULES_FORMAT}"`),
  version: z.literal(1, {
    error: ({ input }) =>
      typeof input === 'number' && input > 1
        ? 'This Faultline reads version 1. A newer one may open it'
        : 'Expected the number 1',
  }),
  title: z.optional(text(500)),
  /** Fixes `now`, for logs whose agent was told the time. */
  now: z.optional(
    z.pipe(
      z.transform((given: unknown) =>
        typeof given === 'string'
          ? given.replace(/^(\S{10}) /, '$1T').replace(/ ?([+-]\d\d):?(\d\d)$/, '$1:$2')
          : given,
      ),
      z.iso.datetime({ offset: true, error: 'Expected a time such as 2024-05-15T15:00:00Z' }),
    ),
  ),
  rules: ruleList,
});
export type RulesFile = z.infer<typeof rulesFile>;

export const toolsOfRule = ({ tool }: Rule): string[] => [tool].flat();
