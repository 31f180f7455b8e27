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
