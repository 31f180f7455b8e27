/** The text memory goes through the failures one by one, and writes a playbook. */
import { hashOf } from '../../../core/hash';
import { applyDelta, delta, type Entry } from '../../../core/schema/entry';
import type { JsonObject } from '../../../core/schema/json';
import { counted } from '../../../core/schema/words';
import { promptOf, type Parts } from '../../../models/asker';
import { renderPlaybook } from '../../../playbook/render';
import { countedEntries } from '../../../playbook/schema/library';
import { jobsOf, learnFrom, type Brief } from '../../../playbook/text-memory';
import type { Trace } from '../../../traces/schema/trace';
import type { ReviewSummary } from '../schema/review';
import { EVIDENCE_ONLY, numberedLines, type Question } from './question';

const CAP_TOKENS = 4000;
const SYSTEM = `You keep a playbook for an agent, from the conversations in which it failed. ${EVIDENCE_ONLY}`;
const BRIEF: Brief = {
  aim: "with other users, whose names, ids and records all differ. Work out what the agent did wrong, and what rule of conduct would have prevented it. The audit's findings are leads, and may be mistaken.",
  keepsMethod: false,
  isTagging: false,
};

const openingOf = ({ system }: Trace): Parts => ({ "The agent's policy": system });
const logOf = (trace: Trace, findings: string | undefined): Parts => ({
  'This episode': numberedLines(trace),
  "The audit's findings": findings,
});

/** Each entry comes with the traces that added or rewrote it. */
export function entriesAfter(episodes: ReviewSummary[]): { entry: Entry; traces: number[] }[] {
  const [entries, traces] = [new Map<string, Entry>(), new Map<string, number[]>()];
  for (const { task, deltas = [] } of episodes) {
    for (const change of deltas) {
      applyDelta(entries, change);
      const id = change.op === 'add' ? change.entry.id : change.id;
      if (change.op !== 'retire') traces.set(id, [...new Set(traces.get(id)).add(task.trace)]);
    }
  }
  return [...entries.values()].map((entry) => ({ entry, traces: traces.get(entry.id) ?? [] }));
}

export const lessons: Question = {
  words: {
    noun: 'trace',
    verb: 'draws lessons from',
    methods:
      "For each failed trace in turn, a reflector read the agent's system prompt, the conversation, the audit's findings and the playbook so far, and a curator made small changes to the playbook. Nothing checked that the lessons help.",
  },
  call: 'reflect',
  promptHash: hashOf([SYSTEM, jobsOf(BRIEF)]),
  size: { calls: 2, replyCharacters: 2000 },
  isSequential: true,
  prompt: (trace, { findings }) =>
    promptOf(SYSTEM, { ...openingOf(trace), ...logOf(trace, findings) }),
  async ask(asker, _call, { id, trace, place, entries }) {
    const deltas = await learnFrom({
      brief: BRIEF,
      asker,
      system: SYSTEM,
      opening: openingOf(trace),
      log: logOf(trace, place.findings),
      episode: id,
      step: 0,
      entries,
      recalled: renderPlaybook(entries, { world: null, cap: CAP_TOKENS }),
    });
    return 'stop' in deltas ? deltas : { value: { deltas } as JsonObject };
  },
  read: ({ deltas }) => ({ deltas: delta.array().parse(deltas) }),
  finding(name, episodes) {
    const read = counted(episodes.filter(({ deltas }) => deltas).length, 'failed trace');
    const { length } = entriesAfter(episodes).filter(({ entry }) => !entry.retired);
    return length > 0
      ? `From ${read}, ${name} has written a playbook of ${countedEntries(length)}.`
      : `${name} has learned nothing from ${read}.`;
  },
};
