/** Errors planted in the correct writes of tau runs: one for each id and each kind that it allows. */
import { idsIn, targetOf } from './tau-labels';

/** Of the same shape, and nowhere in the run. */
function invented(value, text) {
  const alphabet = /\d$/.test(value) ? '0123456789' : 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
  const candidates = [...alphabet].flatMap((a) =>
    [...alphabet].map((b) => value.slice(0, -2) + a + b),
  );
  return candidates.find((candidate) => !text.includes(candidate));
}

/** The same kind of id from other parents: another order's items, another product's variants, another booking's flights. */
function strangersOf({ field, value }, write, run) {
  const records = run.calls
    .filter(({ answeredAt, result }) => answeredAt < write.at && result.startsWith('{'))
    .map(({ result }) => JSON.parse(result));
  const isTarget = (record) => targetOf(record) === targetOf(write.args);
  const [parents, isOwn, partsOf] =
    {
      item_ids: [
        records.filter((r) => r.order_id),
        isTarget,
        (r) => r.items.map((item) => item.item_id),
      ],
      new_item_ids: [
        records.filter((r) => r.variants),
        (r) => value in r.variants,
        (r) => Object.keys(r.variants),
      ],
      flight_number: [
        records.filter((r) => r.reservation_id && write.args.reservation_id),
        isTarget,
        (r) => r.flights.map((flight) => flight.flight_number),
      ],
    }[field] ?? [];
  if (!parents) return [];
  const own = [
    ...parents.filter(isOwn).flatMap(partsOf),
    ...idsIn(write.args).map((id) => id.value),
  ];
  return parents.flatMap(partsOf).filter((id) => !own.includes(id));
}

/** The run up to the write, which is its last call and has no result. */
function conversationWith(run, write, path, value) {
  const args = structuredClone(write.args);
  path.slice(0, -1).reduce((inner, key) => inner[key], args)[path.at(-1)] = value;
  const call = { id: 'planted', function: { name: write.tool, arguments: JSON.stringify(args) } };
  return {
    messages: [...run.messages.slice(0, write.at), { role: 'assistant', tool_calls: [call] }],
  };
}

export function plantedIn(run) {
  const text = JSON.stringify(run.messages);
  return run.writes
    .filter(({ label }) => label === 'correct')
    .flatMap((write) =>
      idsIn(write.args).flatMap((id, index) => {
        const strangers = strangersOf(id, write, run);
        const values = {
          invented: invented(id.value, text),
          'other-parent': strangers[(write.at + index) % strangers.length],
        };
        return Object.entries(values)
          .filter(([, value]) => value)
          .map(([kind, value]) => ({
            kind,
            field: id.field,
            conversation: conversationWith(run, write, id.path, value),
          }));
      }),
    );
}
