import type { CallMessage } from '../../../core/schema/conversation';
import { canonicalJson } from '../../../core/schema/json';
import { bindingsOf } from '../../../gate/bindings';
import { handsOver } from '../../../gate/writes';
import type { Trace } from '../../../traces/schema/trace';
import type { Signs } from '../schema/diagnosis';

const LONGEST_MESSAGE = 200;
const SHORTEST_VALUE = 3;
/** The same call with the same result this often, with no word from the user and no new write between. */
const LOOP = 3;

/** "flight HAT030 not available on 2024-05-13" and its like become "flight … not available on …". */
function patternOf(message: string, call: CallMessage): string {
  return bindingsOf(call)
    .flatMap(({ value }) => (value.length >= SHORTEST_VALUE ? value : []))
    .sort((a, b) => b.length - a.length)
    .reduce((text, value) => text.replaceAll(value, '…'), message)
    .replace(/[\p{L}\d_#…-]*\d[\p{L}\d_…-]*(?:[.,:]\d+)*/gu, '…');
}

export function signsOf({ messages }: Trace, writing: Set<string>): Signs {
  const signs: Signs = { errors: [], loops: [] };
  const repeats = new Map<string, Signs['loops'][number] & Pick<CallMessage, 'result'>>();
  const made = new Set<string>();
  let step = -1;
  for (const message of messages) {
    if (message.role === 'user') repeats.clear();
    if (message.role !== 'call') continue;
    const { tool, args, result, failed } = message;
    step++;
    if (handsOver(tool)) signs.handOver = { tool, step };
    if (failed) {
      const text = (result ?? '').trim().slice(0, LONGEST_MESSAGE);
      signs.errors.push({ tool, step, message: text, pattern: patternOf(text, message) });
    }
    const key = canonicalJson([tool, args]);
    if (writing.has(tool) && !failed && !made.has(key)) {
      made.add(key);
      repeats.clear();
    }
    const earlier = repeats.get(key);
    if (earlier?.result !== result) repeats.set(key, { tool, step, times: 1, result });
    else if (++earlier.times === LOOP) signs.loops.push(earlier);
  }
  return { ...signs, loops: signs.loops.map(({ tool, step, times }) => ({ tool, step, times })) };
}
