import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { test } from '@playwright/test';
import { quantile, range } from 'd3';
import { MESSAGES, proposalOf } from '../test/turns';
import { seconds, show } from './measure';

const [LENGTH, CONVERSATIONS, WARM_UP] = [200, 110, 10];

/** A made-up customer has one booking after another looked up, and then changed or cancelled. */
function turnsOf(customer) {
  return range(LENGTH / 10).flatMap((round) => {
    const reservation_id = `R${customer}X${100 + round}`;
    const flightOf = (number) => ({
      flight_number: `HAT${100 + round * 10 + number}`,
      date: `2024-05-${20 + (number % 9)}`,
      origin: 'JFK',
      destination: 'SFO',
      price: 120 + number,
    });
    const payment_id = `credit_card_${7000 + customer}`;
    const reservation = {
      reservation_id,
      user_id: `mia_li_${customer}`,
      cabin: 'economy',
      insurance: 'yes',
      created_at: '2024-05-01T10:00:00',
      flights: range(3).map(flightOf),
      passengers: ['Mia', 'Noor'].map((first_name) => ({ first_name, last_name: 'Li' })),
      payment_history: [{ payment_id, amount: 720 }],
      total_baggages: 1,
      nonfree_baggages: 0,
    };
    const turn = (name, args, result) => ({ calls: [{ id: name + round, name, args, result }] });
    const flights = [3, 4]
      .map(flightOf)
      .map(({ flight_number, date }) => ({ flight_number, date }));
    const change = { reservation_id, cabin: 'economy', flights, payment_id };
    return [
      { role: 'user', text: `My plans for ${reservation_id} have changed. What can you offer me?` },
      turn('get_reservation_details', { reservation_id }, reservation),
      turn('search_direct_flight', { origin: 'JFK', destination: 'SFO' }, range(8).map(flightOf)),
      {
        role: 'assistant',
        text: `I can cancel ${reservation_id}, or move it to ${flights[0].flight_number} and ${flights[1].flight_number}. The difference goes to ${payment_id}. Shall I go on?`,
      },
      { role: 'user', text: 'Yes, please go on.' },
      round % 2
        ? turn('cancel_reservation', { reservation_id }, { ...reservation, status: 'cancelled' })
        : turn('update_reservation_flights', change, { ...reservation, flights }),
      { role: 'assistant', text: 'That is done. Is there anything else?' },
    ];
  });
}

test('a check in a conversation of 200 messages', async () => {
  const { createGate } = await import('faultline/gate');
  const rules = readFileSync('examples/airline-rules.yaml', 'utf8');
  for (const dialect of ['OpenAI Chat', 'Anthropic', 'AI SDK']) {
    const [growing, cold] = range(2).map(() => createGate({ rules, now: '2024-05-15T15:00:00Z' }));
    await Promise.all([growing.ready, cold.ready]);
    const times = { growing: [], 'growing, writes alone': [], cold: [] };
    for (const customer of range(CONVERSATIONS)) {
      const turns = turnsOf(customer);
      const messages = [];
      for (const [place, turn] of turns.entries()) {
        const [call] = turn.calls ?? [];
        const time = async (gate, ...lists) => {
          const taken = await seconds(() => gate.check(messages, proposalOf(call)));
          if (customer >= WARM_UP && messages.length >= 0.8 * LENGTH)
            for (const list of lists) list.push(1000 * taken);
        };
        const writes = /^(cancel|update)/.test(call?.name) ? [times['growing, writes alone']] : [];
        if (call) await time(growing, times.growing, ...writes);
        if (place === turns.length - 2) await time(cold, times.cold);
        messages.push(...MESSAGES[dialect]([turn]));
      }
    }
    for (const [kind, all] of Object.entries(times))
      show(
        `A check, ${dialect}, ${kind} (${all.length} checks)`,
        `median ${quantile(all, 0.5).toFixed(2)} ms, 99th percentile ${quantile(all, 0.99).toFixed(2)} ms`,
        'under 2 ms',
      );
  }
});

test('its size', () => {
  for (const file of readdirSync('lib/gate').filter((name) => name.endsWith('.js'))) {
    const kilobytes = gzipSync(readFileSync(`lib/gate/${file}`), { level: 9 }).length / 1000;
    show(`${file}, gzipped`, `${kilobytes.toFixed(1)} kB`, 'under 60 kB without YAML');
  }
});
