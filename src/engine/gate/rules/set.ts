/** Compiled rules: preconditions of a tool over what the agent has seen. */
import { InputError, messageOf } from '../../core/schema/errors';
import { ANY_WRITE, toolsOfRule, type Rule, type RulesFile } from '../schema/rules';
import type { PatternOf, Scope } from './environment';
import { compile, type Condition } from './expression';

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

function compileRule(rule: Rule, patternOf: PatternOf): CompiledRule {
  const part = (field: 'when' | 'require'): Condition => {
    const source = rule[field];
    try {
      return source === undefined ? () => true : compile(source, patternOf);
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
  constructor({ rules, now }: Pick<RulesFile, 'rules' | 'now'>, patternOf: PatternOf) {
    this.rules = rules.map((rule) => compileRule(rule, patternOf));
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
