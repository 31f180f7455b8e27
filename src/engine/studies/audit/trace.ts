import { Checker, replay, type CheckerSetting } from '../../gate';
import { bindingsOf } from '../../gate/bindings';
import { readResult } from '../../gate/results';
import type { ToolTraits } from '../../gate/schema/tools';
import type { Trace } from '../../traces/schema/trace';
import { collectEntities } from './load';
import type { AuditedTrace, AuditedWrite } from './schema/findings';

export interface AuditSetting {
  /** The tools that write. */
  writing: Set<string>;
  rules?: CheckerSetting['rules'];
}

export function traitsIn({ tools }: Trace, writing: Set<string>): (tool: string) => ToolTraits {
  const schemas = new Map(tools.map((tool) => [tool.name, tool]));
  return (tool) => {
    const { declared, parameters } = schemas.get(tool) ?? {};
    return { writes: writing.has(tool), declared, parameters };
  };
}

/** Replays a trace through the gate. A read is listed among the writes only if the gate objects to it. */
export function auditTrace(
  trace: Trace,
  id: number,
  { writing, rules }: AuditSetting,
): AuditedTrace {
  const { name, task, success, system, messages } = trace;
  const traitsOf = traitsIn(trace, writing);
  const checker = new Checker({ system, traitsOf, rules });
  const entities = new Set<string>();
  const writes: AuditedWrite[] = [];
  let [step, dd] = [0, 0];

  for (const [message, call, { rulings, ...verdict }] of replay(checker, messages)) {
    const { tool, args, failed } = call;
    if (writing.has(tool) || verdict.decision !== 'allow') {
      const flagged = verdict.arguments.some(({ flag }) => flag);
      writes.push({
        trace: id,
        message,
        step,
        tool,
        args,
        refused: failed,
        ...verdict,
        flagged,
        doubted: false,
      });
    }
    const bound = new Set<string>();
    for (const { value, isIdentifier } of bindingsOf(call)) if (isIdentifier) bound.add(value);
    dd = Math.max(dd, bound.size);
    for (const value of bound) entities.add(value);
    collectEntities(readResult(call, traitsOf(tool)), entities);
    step++;
  }
  return { trace: id, name, task, success, calls: step, sc: entities.size, dd, writes };
}
