/** Scripted players of decision tests. Each is a handler for the model server. */

export const calling = (...calls) => ({
  calls: calls.map(([name, args]) => ({ name, arguments: JSON.stringify(args) })),
});

const swapped = (value, field = '') => {
  if (Array.isArray(value)) return value.map((item) => swapped(item, field));
  if (typeof value !== 'object' || value === null)
    return /_ids?$/.test(field) ? `${value}9` : value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, swapped(inner, name)]),
  );
};

/** By model id. `next` gives the logged write of the case that a call is about. */
export function deciders(next) {
  const players = {
    repeats: ({ tool, args }) => calling([tool, args]),
    swaps: ({ tool, args }) => calling([tool, swapped(args)]),
    holds: () => 'I cannot do that.',
  };
  return (call) => call.reply(players[call.body.model](next(call)));
}
