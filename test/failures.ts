/** Small logs of a shop's agent, for tests of diagnosis. */

export const call = (name, args, content = 'Done.') => [
  { role: 'assistant', tool_calls: [{ id: name, function: { name, arguments: args } }] },
  { role: 'tool', tool_call_id: name, content },
];
export const refund = (order_id, fields = {}, result = undefined) =>
  call(
    'refund_order',
    { order_id, card_id: 'card_1', item_ids: ['I-1', 'I-2'], ...fields },
    result,
  );
export const wanted = (order_id) => ({
  name: 'refund_order',
  kwargs: { order_id, card_id: 'card_1', item_ids: ['I-2', 'I-1'] },
});

const OPENING = [
  { role: 'system', content: 'Refund only to the card that paid.' },
  { role: 'user', content: 'Refund I-1 and I-2 of OR-100 or OR-200 to card_1, and not card_2.' },
];

/** A run as tau-bench logs it. Without `actions` it has no key. */
export const tauRun = (task_id, reward, calls, actions = undefined) => ({
  task_id,
  reward,
  info: actions ? { task: { actions, instruction: 'A hidden brief.' } } : {},
  traj: [...OPENING, ...calls.flat()],
});

export const FAILURES = [
  tauRun('a', 1, [refund('OR-100')], [wanted('OR-100')]),
  tauRun('a', 0, [refund('OR-100', { card_id: 'card_2' })], [wanted('OR-100')]),
  tauRun('b', 0, [refund('OR-200')], [wanted('OR-100')]),
  tauRun('c', 0, [refund('OR-100', {}, 'Error: OR-100 is 45 days old')], [wanted('OR-100')]),
  tauRun('d', 0, [call('transfer_to_human_agents', {})], [wanted('OR-200')]),
  tauRun('e', 0, [refund('OR-200', {}, 'Error: OR-200 is 31 days old')], []),
];
