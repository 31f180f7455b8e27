import { perObject } from '../../../../../core/memo';
import { ruleSetOf } from '../../../../../gate/rules';
import type { Scope } from '../../../../../gate/rules/environment';
import { namesIn } from '../../../../../gate/rules/names';
import type { RuleSet } from '../../../../../gate/rules/set';
import { ANY_WRITE, toolsOfRule, type Rule } from '../../../../../gate/schema/rules';
import type { ToolCall } from '../../../../../gate/schema/tools';
import type { Workflow, WorkflowTool } from '../../../schema/workflow';
import { callOf, idsOf, lookUpsFor, type Write } from './calls';
import type { Records } from './records';

/** For rules that read the time, where the workflow fixes none. A task must not depend on the day it is played. */
const DEFAULT_NOW = '2025-01-01T12:00:00Z';

/** `unclear` is for a write that no task may ask for: a rule cannot be checked, or turns on what else the agent did. */
export type Standing = 'allowed' | 'forbidden' | 'unclear';

export const isAbout = (rule: Rule, tool: string): boolean =>
  toolsOfRule(rule).some((name) => name === tool || name === ANY_WRITE);

/** A workflow's rules, checked by the gate's own code on a task's records. */
export class Policy {
  /** Undefined if it is neither fixed nor read. */
  readonly now: string | undefined;
  private readonly rules: Rule[];
  private readonly set: RuleSet;
  private readonly named: Set<string>;
  private readonly aboutCalls: Set<string>;

  constructor({ rules = [], now }: Workflow) {
    this.rules = rules;
    this.set = ruleSetOf({ rules });
    this.named = new Set(rules.flatMap((rule) => [...namesIn(rule).fields]));
    const reading = (variable: string): Rule[] =>
      rules.filter((rule) => namesIn(rule).variables.has(variable));
    this.aboutCalls = new Set(reading('calls').map(({ id }) => id));
    this.now = now ?? (reading('now').length > 0 ? DEFAULT_NOW : undefined);
  }

  covers({ name }: WorkflowTool): boolean {
    return this.rules.some((rule) => isAbout(rule, name));
  }

  readonly reads = (field: string): boolean => this.named.has(field);

  /** For an agent that has looked up each of the write's records, and made the `earlier` writes. */
  judge(records: Records, write: Write, earlier: ToolCall[] = []): Standing {
    const findings = this.set.check(write.tool.name, true, (): Scope => {
      const record: Scope['record'] = (id) => records.get(id) && records.viewOf(id, this.reads);
      const known = this.aboutCalls.size > 0 ? records.lineageOf(idsOf(write)) : [];
      const reads = known
        .filter((id) => records.get(id))
        .flatMap((id) => lookUpsFor(records, id).map((call) => ({ ...call, result: record(id) })));
      return {
        args: callOf(records, write).args,
        calls: [...earlier.map((call) => ({ ...call, result: null })), ...reads].map((call) => ({
          ...call,
          result: call.result ?? null,
          failed: false,
          turn: 1n,
        })),
        ...{ user: [], reply: '', proposal: '', turn: 1n },
        now: new Date(this.now ?? DEFAULT_NOW),
        record,
      };
    });
    if (findings.length === 0) return 'allowed';
    const isBroken = findings.some(
      ({ id, status }) => status === 'broken' && !this.aboutCalls.has(id),
    );
    return isBroken ? 'forbidden' : 'unclear';
  }
}

export const policyOf = perObject((workflow: Workflow) => new Policy(workflow));
