/** Made-up OpenAI chats, one to a line, in which an agent refunds an item. Later ones have more orders. */
export function shopTraces(count) {
  const exchange = (id, name, args, result) => [
    {
      role: 'assistant',
      tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
    },
    { role: 'tool', tool_call_id: id, content: JSON.stringify(result) },
  ];
  const chats = Array.from({ length: count }, (_, number) => {
    const customerId = `C-${100 + number}`;
    const orders = Array.from({ length: 1 + number }, (_, place) => ({
      orderId: `O-${number}-${100 + place}`,
      placed: `${1 + place} May`,
      items: ['kettle', 'lamp'].map((product, line) => ({
        itemId: `I-${number}-${place}${line}0`,
        product,
      })),
    }));
    const [{ orderId, items }] = orders;
    return {
      messages: [
        { role: 'system', content: 'You help the customers of a shop.' },
        { role: 'user', content: `I am ${customerId}. Please refund the kettle from 1 May.` },
        ...exchange(
          'a',
          'getCustomer',
          { customerId },
          { customerId, town: ['Bath', 'Bury'][number % 2], orders },
        ),
        ...exchange(
          'b',
          'refundItems',
          { orderId, itemIds: [items[0].itemId], note: 'As asked' },
          { ok: true },
        ),
        { role: 'assistant', content: 'It is refunded.' },
      ],
    };
  });
  return chats.map((chat) => JSON.stringify(chat)).join('\n');
}

/** A scripted player for the workflow that is drafted from those chats. Shown more records than `limit`, it muddles its write. */
export function playShop({ heard: [{ text }, ...results] }, limit) {
  const call = (name, args) => ({ toolCall: { name, arguments: JSON.stringify(args) } });
  const [, customerId] = /about customer (\w+)/.exec(text);
  if (results.length === 0) return call('getCustomer', { customerId });

  const { orders } = JSON.parse(results[0].text);
  const fits = (entity) => (record) => {
    const [, fields] = new RegExp(`the ${entity} with (\\w+ "[^"]*" and \\w+ "[^"]*")`).exec(text);
    return [...fields.matchAll(/(\w+) "(.*?)"/g)].every(([, key, value]) => record[key] === value);
  };
  const { orderId, items } = orders.find(fits('order'));
  const shown = 1 + orders.length + orders.flatMap((order) => order.items).length;
  const itemIds = [items.find(fits('item')).itemId];
  return call('refundItems', { orderId, itemIds, note: shown > limit ? 'Muddled' : 'As asked' });
}
