/** The checkers of recent conversations, so that a growing one is taken in only once. */
import type { CallMessage, Message } from '../engine/core/schema/conversation';
import { sameJson } from '../engine/core/schema/json';
import { Checker, replay } from '../engine/gate';
import type { CheckResult } from '../engine/gate/schema/findings';
import type { Moment } from './moment';
import type { GateSetting } from './options';

const MOST_KEPT = 16;
/** A shorter reason, such as a rule's "No.", may turn up in any result. */
const SHORTEST_TELLING = 16;

interface Reading {
  system: string;
  /** All that the checker has been told. It ends with a whole turn. */
  history: Message[];
  checker: Checker;
}

function leadsTo({ system, history }: Reading, moment: Moment): boolean {
  const next = moment.history[history.length];
  return (
    system === moment.system &&
    !(next?.role === 'call' && next.parallel) &&
    // Conversations that differ mostly do so at their ends.
    history.findLast((message, place) => !sameJson(message, moment.history[place])) === undefined
  );
}

/** Whether the host answered with the gate's own objection, as text or within JSON, and so never ran the call. */
function wasRefused({ result }: CallMessage, { reasons }: CheckResult): boolean {
  return reasons.some((reason) =>
    reason.length < SHORTEST_TELLING
      ? result === reason
      : [reason, JSON.stringify(reason).slice(1, -1)].some((form) => result?.includes(form)),
  );
}

function tell(checker: Checker, added: Message[]): void {
  const messages = added.map((message) => ({ ...message }));
  for (const [, call, verdict] of replay(checker, messages))
    call.failed ||= wasRefused(call, verdict);
  // A replay hands over a turn's calls when the next message comes, which leaves the last turn's.
  const last = messages.findLastIndex((one) => one.role !== 'call' || !one.parallel);
  for (const one of messages.slice(last)) if (one.role === 'call') checker.add(one);
}

export class Checkers {
  /** The latest comes first. */
  private kept: Reading[] = [];

  constructor(private readonly setting: GateSetting) {}

  /** It never waits, so checks of several conversations cannot interleave. */
  check(moment: Moment): CheckResult {
    const { system, history, call, alongside } = moment;
    const [found] = this.kept
      .filter((reading) => leadsTo(reading, moment))
      .sort((a, b) => b.history.length - a.history.length);
    // If anything throws, a checker that was told half is not kept.
    this.kept = this.kept.filter((reading) => reading !== found);
    const checker = found?.checker ?? new Checker({ ...this.setting, system });
    tell(checker, history.slice(found?.history.length));
    const result = checker.check(call, alongside);
    this.kept = [{ system, history, checker }, ...this.kept].slice(0, MOST_KEPT);
    return result;
  }
}
