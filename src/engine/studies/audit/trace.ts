import type { CallMessage } from '../../core/schema/conversation';
import { bindingsOf, type Binding } from '../../traces/bindings';
import { readResult } from '../../traces/results';
import { callsOf, type Trace } from '../../traces/schema/trace';
import { traceArgument } from './flags';
import { Knowledge, type Seen } from './knowledge';
import { collectEntities } from './load';
import { doubtOf, WriteContext } from './right-object';
import type { AuditedTrace, AuditedWrite } from './schema/findings';

const identifiersIn = (bindings: Binding[]): string[] =>
  bindings.filter(({ isIdentifier }) => isIdentifier).map(({ value }) => value);

function judge(context: WriteContext): Pick<AuditedWrite, 'arguments' | 'flagged' | 'doubted'> {
  const { call, bindings, knowledge } = context;
  const judged = bindings.map((binding) => {
    const argument = traceArgument(call.tool, binding, bindings, knowledge);
    const doubt = binding.isIdentifier && !argument.flag ? doubtOf(binding, context) : undefined;
    return doubt ? { ...argument, doubt } : argument;
  });
  return {
    arguments: judged,
    flagged: judged.some(({ flag }) => flag),
    doubted: judged.some(({ doubt }) => doubt),
  };
}

/** Judges each write by what the agent had been shown when it made it, and so never by its own result. */
export function auditTrace(trace: Trace, id: number, writing: Set<string>): AuditedTrace {
  const { name, task, success, system, messages } = trace;
  const isWrite = ({ tool }: CallMessage): boolean => writing.has(tool);
  const written = new Set(identifiersIn(callsOf(trace).filter(isWrite).flatMap(bindingsOf)));
  const lastWrite = messages.findLastIndex((one) => one.role === 'call' && isWrite(one));
  const knowledge = new Knowledge(system);
  const entities = new Set<string>();
  const writes: AuditedWrite[] = [];
  let [step, dd] = [0, 0];
  let unseen: Seen[] = [];

  messages.forEach((one, message) => {
    if (message <= lastWrite && !(one.role === 'call' && one.parallel)) {
      for (const seen of unseen) knowledge.addResult(seen);
      unseen = [];
    }
    if (one.role !== 'call')
      return message < lastWrite ? knowledge.addSpeech(message, one) : undefined;

    const { tool, args, failed } = one;
    const bindings = bindingsOf(one);
    if (isWrite(one)) {
      const verdict = judge(new WriteContext(one, bindings, knowledge, written));
      writes.push({ trace: id, message, step, tool, args, refused: failed, ...verdict });
    }
    const parsed = readResult(one, isWrite(one));
    unseen.push({ message, call: one, parsed, isWrite: isWrite(one) });
    const bound = new Set(identifiersIn(bindings));
    dd = Math.max(dd, bound.size);
    for (const value of bound) entities.add(value);
    collectEntities(parsed, entities);
    step++;
  });
  return { trace: id, name, task, success, calls: step, sc: entities.size, dd, writes };
}
