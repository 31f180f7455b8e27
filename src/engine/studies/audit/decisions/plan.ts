/** A decision test's own copy of its cases, and of all that its arms name. */
import { group, sort } from 'd3';
import { Random } from '../../../core/random';
import type { Message } from '../../../core/schema/conversation';
import { InputError } from '../../../core/schema/errors';
import { textOfRequest } from '../../../core/schema/messages';
import { counted } from '../../../core/schema/words';
import type { RulesFile } from '../../../gate/schema/rules';
import { playbookNamed, type PlaybookLibrary } from '../../../playbook/lookup';
import { renderPlaybook } from '../../../playbook/render';
import { UNLOGGED_TOOL } from '../../../traces/schema/limits';
import { writingTools, type Trace } from '../../../traces/schema/trace';
import { readToolList } from '../../../traces/tool-list';
import { examineAll, type TraceLibrary } from '../review/plan';
import { loggedWrites, type Batch, type LoggedWrite } from './keys';
import type { DecisionCase, DecisionPlan, DecisionsMaterials } from './schema/cases';
import { MAX_CASES, type DecisionsArm, type DecisionsSpec } from './schema/spec';
import { toolsFor, ToolSamples } from './tools';

const PLAYBOOK_CAP_TOKENS = 8000;

export interface RulesLibrary {
  rules(id: string): Promise<RulesFile | undefined>;
}
type Library = TraceLibrary & PlaybookLibrary & RulesLibrary;

function batchAround({ messages }: Trace, place: number): Batch {
  const follows = (other: number): boolean => {
    const message = messages[other];
    return message?.role === 'call' && message.parallel;
  };
  let [start, end] = [place, place + 1];
  while (start > 0 && follows(start)) start--;
  while (follows(end)) end++;
  return [start, end];
}

/**
 * All that came before a write's turn. What the agent said just before it is left out, as that often names the
 * write, and so is a greeting before the user's first word, with which no provider's chat may open.
 */
export function conversationBefore(trace: Trace, place: number): Message[] {
  const before = trace.messages.slice(0, batchAround(trace, place)[0]);
  const first = before.findIndex(({ role }) => role !== 'assistant');
  const last = before.findLastIndex(({ role }) => role !== 'assistant');
  return before
    .slice(Math.max(0, first), last + 1)
    .map((one) =>
      one.role === 'call' && one.tool === UNLOGGED_TOOL
        ? { role: 'user', text: one.result ?? '' }
        : one,
    );
}

async function aidsOf(
  arm: DecisionsArm,
  index: number,
  library: Library,
): Promise<DecisionPlan['arms'][number]> {
  const playbook =
    arm.playbook && (await playbookNamed(arm.playbook, `arms[${index}].playbook`, library));
  const rules =
    typeof arm.rules === 'string' ? await library.rules(arm.rules) : (arm.rules ?? null);
  if (rules === undefined)
    throw new InputError(
      `arms[${index}].rules: There are no rules "${String(arm.rules)}" ${library.place}`,
    );
  if (rules) await (await import('../../../gate/rules')).checkRules(rules);
  const advice = playbook
    ? renderPlaybook(playbook.entries, { world: playbook.world, cap: PLAYBOOK_CAP_TOKENS }).text
    : '';
  return { advice, rules };
}

function sampleOf(all: LoggedWrite[], { limit, seed }: DecisionsSpec): LoggedWrite[] {
  if (all.length === 0)
    throw new InputError(
      'traces: These traces hold no write that went through, so there is no decision to test.',
    );
  if (limit === undefined && all.length > MAX_CASES)
    throw new InputError(
      `limit: These traces hold ${counted(all.length, 'write')}. Set a limit of at most ${counted(MAX_CASES, 'case')}.`,
    );
  const drawn = Random.seeded(`${seed}:cases`).shuffled(all).slice(0, limit);
  return sort(
    drawn,
    ({ trace }) => trace,
    ({ message }) => message,
  );
}

export async function materialsOf(
  spec: DecisionsSpec,
  library: Library,
  inherited: DecisionsMaterials,
): Promise<DecisionsMaterials> {
  if (inherited.decisions) return { decisions: inherited.decisions };
  const arms = await Promise.all(spec.arms.map((arm, index) => aidsOf(arm, index, library)));
  const supplied = spec.tools === undefined ? [] : await readToolList(spec.tools);
  const { set, traces } = await library.traceSet(spec.traces);
  const all = loggedWrites(await examineAll(library, spec.traces), set);
  const byTrace = group(sampleOf(all, spec), ({ trace }) => trace);

  const [samples, cases] = [new ToolSamples(), [] as DecisionCase[]];
  let number = 0;
  for await (const trace of traces) {
    samples.add(trace);
    for (const write of byTrace.get(number++) ?? []) {
      const keyed = write.caseIn(batchAround(trace, write.message));
      const messages = conversationBefore(trace, keyed.message);
      const tools = toolsFor(trace, { supplied, inferred: [] });
      const { length: characters } = textOfRequest({ system: trace.system, messages, tools });
      if (messages.length > 0) cases.push({ ...keyed, characters });
    }
  }
  const writing = writingTools(set);
  const reading = set.tools.flatMap(({ name }) => (writing.has(name) ? [] : name));
  return {
    decisions: {
      title: set.title,
      cases,
      writes: all.length,
      supplied,
      inferred: samples.inferred(supplied),
      writing: [...writing],
      reading,
      constants: samples.constants(reading),
      arms,
    },
  };
}
