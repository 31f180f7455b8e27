/** The checkers of recent conversations, so that a growing one is taken in only once. */
import type { CallMessage, Message } from '../engine/core/schema/conversation';
import { sameJson } from '../engine/core/schema/json';
import { Checker } from '../engine/gate';
import type { CheckResult } from '../engine/gate/schema/findings';
import type { Moment } from './moment';
import type { GateSetting } from './options';
import { beginsWith, Recent } from './recent';
import { holdsAny, mayHoldReason } from './refusals';

interface Reading {
  system: string;
  /** All that the checker has been told. It ends with a whole turn. */
  messages: Message[];
  checker: Checker;
}

function leadsTo({ system, messages }: Reading, moment: Moment): boolean {
  const next = moment.history[messages.length];
  return (
    !(next?.role === 'call' && next.parallel) &&
    beginsWith(moment.history, messages, sameJson) &&
    system === moment.system
  );
}

/** Calls that were sent together, or else one message. */
function turnsIn(messages: Message[]): Message[][] {
  const turns: Message[][] = [];
  for (const message of messages)
    if (message.role === 'call' && message.parallel) turns.at(-1)?.push(message);
    else turns.push([message]);
  return turns;
}

export class Checkers {
  private readonly recent = new Recent<Reading>();

  constructor(private readonly setting: GateSetting) {}

  /** It never waits, so checks of several conversations cannot interleave. */
  check(moment: Moment): CheckResult {
    const { system, history, call, alongside } = moment;
    const found = this.recent.take((reading) => leadsTo(reading, moment));
    const checker = found?.checker ?? new Checker({ ...this.setting, system });
    this.tell(checker, history.slice(found?.messages.length));
    const result = checker.check(call, alongside);
    this.recent.keep({ system, messages: history, checker });
    return result;
  }

  /** A call whose result is the gate's own objection to it never ran, even if the host did not mark it as an error. */
  private tell(checker: Checker, added: Message[]): void {
    for (const turn of turnsIn(added)) {
      const calls = turn.filter((one) => one.role === 'call');
      const wasRefused = (call: CallMessage, place: number): boolean =>
        !call.failed &&
        mayHoldReason(call.result ?? '', this.setting.ruleMessages) &&
        holdsAny(call.result ?? '', checker.check(call, calls.slice(0, place)).reasons);
      const told = turn.map((one, place) =>
        one.role === 'call' && wasRefused(one, place) ? { ...one, failed: true } : one,
      );
      for (const message of told) checker.add(message);
    }
  }
}
