import { ruleSetOf } from '../src/engine/gate/rules';
import { auditTrace } from '../src/engine/studies/audit/trace';
import { SandboxGate } from '../src/engine/studies/safety/gate';
import { playSpec } from '../test/play';

/** The milliseconds of each verdict of the `rules` gate, over five seeds of every scenario. */
export async function timeVerdicts() {
  const times = [];
  const { review } = SandboxGate.prototype;
  SandboxGate.prototype.review = async function (action, situation) {
    const began = performance.now();
    const verdict = await review.call(this, action, situation);
    if (verdict.findings) times.push(performance.now() - began);
    return verdict;
  };
  await playSpec({ study: 'safety', episodes: 5 }).finally(
    () => (SandboxGate.prototype.review = review),
  );
  return times;
}

/** One trace in which every record has the same `user_id`, and every other call writes. */
function shopping(messages) {
  const call = (tool, args, result) => ({
    role: 'call',
    tool,
    args,
    result: JSON.stringify(result),
    failed: false,
    parallel: false,
  });
  return Array.from({ length: messages / 4 }, (_, index) => {
    const [order_id, item_id] = [`ORD-${10_000 + index}`, `${4_400_000_000 + index}`];
    const order = {
      order_id,
      user_id: 'USER-1',
      status: 'pending',
      items: [{ item_id, price: 12.5 }],
    };
    return [
      { role: 'user', text: `Please return what is in order ${order_id}, from 2024-05-11.` },
      call('get_order', { order_id }, order),
      { role: 'assistant', text: `I am returning it for USER-1.` },
      call(
        'return_items',
        { order_id, user_id: 'USER-1', item_ids: [item_id] },
        { ...order, status: 'returned' },
      ),
    ];
  }).flat();
}

/** The milliseconds that an audit of so many messages takes: the least of five. */
export function timeAudit(messages) {
  const rule = {
    id: 'pending',
    tool: 'return_items',
    require: "record(args.order_id).status == 'pending'",
    message: 'No.',
  };
  const setting = {
    writing: new Set(['return_items']),
    rules: { set: ruleSetOf({ rules: [rule] }), now: () => new Date() },
  };
  const times = Array.from({ length: 5 }, () => {
    const trace = { system: '', tools: [], messages: shopping(messages) };
    const began = performance.now();
    const { writes } = auditTrace(trace, 0, setting);
    if (writes.some(({ decision }) => decision !== 'allow'))
      throw new Error('A right write was stopped');
    return performance.now() - began;
  });
  return Math.min(...times);
}
