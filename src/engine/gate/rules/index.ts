/** The user's own rules: preconditions of a tool over what the agent has seen. */
import { InputError, messageOf } from '../../core/schema/errors';
import { withoutNulls } from '../../core/schema/json';
import { ANY_WRITE, rulesFile, toolsOfRule, type Rule, type RulesFile } from '../schema/rules';
import { compile, type Condition, type Scope } from './expression';

export interface RuleFinding {
  id: string;
  status: 'broken' | 'unchecked';
  /** For the agent. */
  reason: string;
}

interface CompiledRule {
  rule: Rule;
  when: Condition;
  require: Condition;
}

function compileRule(rule: Rule): CompiledRule {
  const part = (field: 'when' | 'require'): Condition => {
    const source = rule[field];
    try {
      return source === undefined ? () => true : compile(source);
    } catch (error) {
      throw new InputError(`Rule "${rule.id}", ${field}: ${messageOf(error)}.`, { cause: error });
    }
  };
  return { rule, when: part('when'), require: part('require') };
}

export class RuleSet {
  private readonly rules: CompiledRule[];
  private readonly now: Date | undefined;

  /** Throws an InputError that names the rule and the position of a wrong expression. */
  constructor({ rules, now }: Pick<RulesFile, 'rules' | 'now'>) {
    this.rules = rules.map(compileRule);
    this.now = now === undefined ? undefined : new Date(now);
  }

  /** `scopeOf` is called only if some rule is about this tool. */
  check(tool: string, writes: boolean, scopeOf: () => Scope): RuleFinding[] {
    const applying = this.rules.filter(({ rule }) =>
      toolsOfRule(rule).some((name) => name === tool || (writes && name === ANY_WRITE)),
    );
    if (applying.length === 0) return [];
    const scope = { ...scopeOf(), ...(this.now && { now: this.now }) };
    return applying.flatMap(({ rule: { id, message }, when, require }): RuleFinding | [] => {
      const applies = when(scope);
      const holds = applies === false || require(scope);
      if (holds === true) return [];
      return applies === true && holds === false
        ? { id, status: 'broken', reason: message }
        : {
            id,
            status: 'unchecked',
            reason: `The rule "${id}" cannot be checked: ${applies === true ? holds : applies}.`,
          };
    });
  }
}

/** Checks the content of a rules file, expressions included. Throws an InputError that names the fault. */
export function checkRules(content: unknown): RulesFile {
  const { data, error } = rulesFile.safeParse(withoutNulls(content));
  if (!data) {
    const faults = error.issues.slice(0, 5).map(({ path, message }) =>
      [
        path
          .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
          .join('')
          .slice(1),
        message,
      ]
        .filter(Boolean)
        .join(': '),
    );
    throw new InputError(faults.join('; '));
  }
  data.rules.forEach(compileRule);
  return data;
}
