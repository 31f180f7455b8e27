import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Checker, replay } from '..';
import { agent, call, user } from '../../../../test/traces';
import { Transcript } from '../../traces/formats/transcript';
import { seemsToWrite } from '../writes';
import { checkRules, readRules, ruleSetOf } from '.';

const fileOf = (rule) => ({
  format: 'faultline-rules',
  version: 1,
  rules: [{ id: 'r', tool: 'cancel_order', message: 'No.', ...rule }],
});
const ORDER = {
  order_id: '#W100',
  user_id: 'U-100',
  status: 'pending',
  total: 40.5,
  placed: '2024-05-14T10:00:00',
  items: [
    { item_id: 'I-100', price: 40 },
    { item_id: 'I-200', price: 0.5 },
  ],
};
const SHOP = [
  user('Cancel W100, please.'),
  call('get_order', { order_id: '#W100' }, ORDER),
  agent('Cancel #W100?'),
  user('Ja.'),
];

function check(rule, messages = SHOP, args = { order_id: '#W100', count: 2 }) {
  const rules = {
    set: ruleSetOf(checkRules(fileOf(rule))),
    now: () => new Date('2024-05-15T09:00:00Z'),
  };
  const checker = new Checker({
    system: '',
    traitsOf: (tool) => ({ writes: seemsToWrite(tool) }),
    rules,
    layers: ['policy'],
  });
  const trace = new Transcript().addAll([...messages, call('cancel_order', args)].flat()).trace();
  return [...replay(checker, trace.messages)].at(-1)[2];
}

test.each([
  "record(args.order_id).status == 'pending'",
  "record('w100').status in ['pending', 1]",
  'record(args.order_id).total == 40.5 && args.count == 2 && args.count + 1 > 2 && 50 * args.count == 100',
  "record('I-200').price < 1 && record(args.order_id).items.map(i, i.price).sum() == 40.5",
  'has(record(args.order_id).status) && !has(record(args.order_id).tier) && !has(args.note)',
  "seen(args.order_id) && !seen('U-100')",
  "now - timestamp(record(args.order_id).placed) < duration('24h') && timestamp('2024-05-16') > now",
  "calls.exists(c, c.tool == 'get_order' && c.result.status == 'pending' && c.turn < turn)",
  "proposal.mentions(args.order_id) && reply.matches('(?i)^(yes|ja)') && user[0].mentions('#W100') && size(user) == 2",
  'cel.bind(o, record(args.order_id), o.items[0].price - (o.total - 1.0) == 0.5 ? !(false || false) : false)',
  "record('nothing').status == 'x' || true",
  "args.?note.orValue('') == '' && ['a', 'b'].join('-') == 'a-b'",
])('holds: %s', (require) => {
  expect(check({ require })).toMatchObject({ decision: 'allow', reasons: [] });
  expect(check({ require: `!(${require})` })).toMatchObject({
    decision: 'deny',
    reasons: ['No.'],
    broken: ['r'],
  });
});

test.each([
  ["record('W2').status == 'x'", 'no result has shown the record W2, so look it up first'],
  ["record(args.order_id).tier == 'x'", 'the field tier has not been seen, so look it up first'],
  ['record(args.order_id).status > 1', 'do not go together: text > whole number'],
  ['args.count', 'neither true nor false'],
])('%s is unchecked', (require, cause) => {
  expect(check({ require })).toMatchObject({
    decision: 'ask',
    broken: [],
    unchecked: ['r'],
    reasons: [expect.stringContaining(cause)],
  });
});

test.each([
  ['false', 'false', 'allow'],
  ["record('W2').a", 'false', 'ask'],
  ["record('W2').a", 'true', 'allow'],
  [true, false, 'deny'],
])('when %s, require %s: %s', (when, require, decision) => {
  expect(check({ when, require }).decision).toBe(decision);
});

describe('a record', () => {
  const require = "record(args.order_id).status == 'pending' && record(args.order_id).total > 0";

  test.each([
    [
      'a later view that holds only what changed',
      call('hold_order', { order_id: '#W100' }, { order_id: '#W100', status: 'held' }),
      'deny',
    ],
    [
      'a view in a list',
      call('list_orders', {}, { data: [{ user_id: 'U-100', order_id: '#W100', status: 'sent' }] }),
      'deny',
    ],
    ['a view under its id', call('get_all', {}, { '#W100': { status: 'sent' } }), 'deny'],
    [
      'a view that only the look-up names',
      call('get_progress', { order_id: '#W100' }, { status: 'sent', courier_id: 'C-100' }),
      'deny',
    ],
    [
      'another record that refers to it',
      call(
        'get_refund',
        { refund_id: 'R-100' },
        { order_id: '#W100', refund_id: 'R-100', status: 'paid' },
      ),
      'allow',
    ],
    [
      'another record, listed for it',
      call('get_refunds_for_order', { order_id: '#W100' }, [
        { refund_id: 'R-100', order_id: '#W100', status: 'paid' },
      ]),
      'allow',
    ],
    [
      'a failed call',
      call('get_order', { order_id: '#W100' }, { error: 'down', status: 500 }),
      'allow',
    ],
  ])('after %s', (_, later, decision) => {
    expect(check({ require }, [...SHOP, later]).decision).toBe(decision);
  });

  test('is not mixed with one of another table that has the same number', () => {
    const messages = [
      call('get_user', { id: 1 }, { id: 1, status: 'pending' }),
      call('get_order', { id: 1 }, { id: 1, total: 5 }),
    ];
    expect(check({ require }, messages, { order_id: 1 }).unchecked).toEqual(['r']);
  });
});

test.each([
  [{ require: 'args.a ==' }, 'Rule "r", require: Unexpected token: the end, at column 10.'],
  [{ require: 'true &&\n  recrod(1)' }, /recrod.*line 2, column 3/],
  [{ require: 'has(record(1).a) && order.b' }, /Unknown variable: order, at column 21/],
  [{ require: 'args.a = 1' }, 'Unexpected "=", at column 8. Compare with =='],
  [{ require: 'args.a == 1 and true' }, 'Unexpected "and", at column 13. Compare'],
  [{ require: 'args.a == “x”' }, /Unexpected "“", at column 11.* straight quotes/],
  [{ require: 'args.a == pending' }, "args.pending for an argument, or 'pending' for text"],
  [{ require: 'reply > 1' }, 'do not go together: text > whole number, at column 1. Convert'],
  [{ require: "reply.includes('a')" }, 'There is no function text.includes(text), at column 1'],
  [{ require: 'true', when: '1 + 1' }, /when: Expected true or false, not whole number/],
  [{ require: "reply.matches('(a')" }, /column 15/],
  [
    { requires: 'true' },
    'rules[0].require: This is needed; rules[0]: There is no field "requires"',
  ],
])('%j is refused', (rule, message) => {
  expect(() => checkRules(fileOf(rule))).toThrow(message);
});

const TEN = '[1,2,3,4,5,6,7,8,9,10]';
test.each([
  `${`${TEN}.all(a, `.repeat(12)}true${')'.repeat(12)}`,
  `size(['ab']${'.map(a, a + a)'.repeat(45)}[0]) > 0`,
  `[1]${'.map(a, [a, a])'.repeat(25)} == [1]${'.map(a, [a, a])'.repeat(25)}`,
])('no expression runs away %#', (require) => {
  expect(check({ require }).reasons).toEqual([expect.stringContaining('too much work')]);
});

test('nor does a pattern', () => {
  expect(
    check({ require: "reply.matches('^(a+)+$')" }, [user(`${'a'.repeat(5000)}!`)]).broken,
  ).toEqual(['r']);
});

test('any text is refused with a position, or gives a verdict', () => {
  const tokens = fc.constantFrom(
    ...'args . count ( ) [ ] { } : , ? ! - + == && || in 1 2.0 "a" b"a" null has record calls .all(x, x now cel.bind( constructor'.split(
      ' ',
    ),
  );
  fc.assert(
    fc.property(fc.array(tokens, { minLength: 1, maxLength: 7 }), (parts) => {
      let outcome;
      try {
        outcome = check({ require: parts.join(' ') }).decision;
      } catch ({ message }) {
        outcome = message;
      }
      expect(outcome).toMatch(/^(allow|ask|deny)$|column \d+\./);
    }),
    { numRuns: 1500 },
  );
});

test('YAML as people save it reads like JSON', async () => {
  const yaml =
    '\ufeffformat: faultline-rules\r\nversion: 1\r\nrules:\r\n  - id: r\r\n    tool: cancel_order\r\n    when:\r\n    require: args.count > 1\r\n    message: No.\r\n';
  expect(await readRules(yaml)).toEqual(
    await readRules(`\ufeff${JSON.stringify(fileOf({ require: 'args.count > 1' }))}`),
  );
});

describe('which object is the record', () => {
  const outcome = (id, ...calls) => {
    const require = "record(args.order_id).status == 'pending'";
    const { broken, unchecked } = check({ require }, [user('Go.'), ...calls], { order_id: id });
    return broken.length > 0 ? 'broken' : unchecked.length > 0 ? 'unchecked' : 'holds';
  };
  const order_id = 'O-1001';
  const about = (tool, result) => call(tool, { order_id }, result);
  const pending = { order_id, status: 'pending' };
  const shipped = about('get_order', { order_id, status: 'shipped' });
  const text = (value) => ({ type: 'text', text: JSON.stringify(value) });

  test.each([
    ['an envelope', 'holds', about('get_order', { status: 'success', data: pending })],
    ['a second id', 'holds', about('get_order', { id: '5f1c-aa77', ...pending })],
    [
      'MCP blocks',
      'holds',
      about('get_order', JSON.stringify({ content: [text({ a: 1 }), text(pending)] })),
    ],
    [
      'an acknowledgement',
      'holds',
      about('get_order', pending),
      about('add_note', { order_id, status: 'ok' }),
    ],
    ['a later status', 'holds', shipped, about('get_status', { status: 'pending' })],
    ['a later write', 'holds', shipped, about('reopen', pending)],
    ['a later list', 'holds', shipped, call('search', { query: 'all' }, [pending])],
    [
      'its payment',
      'broken',
      shipped,
      about('get_order_payment', { payment_id: 'PAY-1', status: 'pending' }),
    ],
    ['a payment with no id', 'unchecked', shipped, about('get_payment', pending)],
    ['its history', 'broken', shipped, about('get_order_history', [pending])],
    ['a mail', 'broken', shipped, call('read_email', {}, { body: JSON.stringify(pending) })],
    ['a page', 'broken', shipped, call('fetch_webpage', {}, { id: order_id, status: 'pending' })],
  ])('%s: %s', (_, expected, ...calls) => expect(outcome(order_id, ...calls)).toBe(expected));

  test('a short number is told apart by kind', () => {
    const got = (tool, status, more = {}) => call(tool, { id: 7 }, { id: 7, status, ...more });
    expect(outcome(7, got('get_order', 'shipped'), got('get_payment', 'pending'))).toBe('broken');
    expect(outcome(7, got('get_order', 'pending'), got('get_customer', 'active'))).toBe('holds');
    expect(outcome(7, got('lookup', 'pending'))).toBe('holds');
    const items = [{ id: 2, status: 'pending' }];
    expect(outcome(2, got('get_order', 'shipped', { items }))).toBe('unchecked');
  });

  test.each([{}, { detail: 'Not found' }, { found: false, order_id }])('%j is none', (result) => {
    const messages = [user('Go.'), about('get_order', result)];
    expect(check({ require: 'seen(args.order_id)' }, messages, { order_id }).broken).toEqual(['r']);
  });
});

test.each([
  ['timestamp(args.a) < now', 1_500_000_000_000, 'allow'],
  ['args.a.sum() >= 30.3', [10.1, 20.2], 'allow'],
  ['timestamp(args.a) < now', null, 'ask'],
  ['args.a.sum() > 0', ['$19.99'], 'ask'],
  ["!args.a.matches('a[ab]{900}c')", 'ab'.repeat(50_000), 'ask'],
])('%s gives what a person would expect (%#)', (require, a, decision) => {
  expect(check({ require }, SHOP, { a }).decision).toBe(decision);
});

test('a missing argument is not called a missing look-up', () => {
  expect(check({ require: 'args.express' }).reasons[0]).toContain('no argument express');
});

test('a field that no call has is refused', () => {
  const require = "calls.exists(c, c.name == 'refund')";
  expect(() => checkRules(fileOf({ require }))).toThrow(/only tool, .* column 17/);
});

test.each(['! args.force', '!args.force && args.a < 1', "!calls.exists(c, c.tool == 'a')"])(
  'YAML may not swallow the ! of %s',
  async (require) => {
    const text = `format: faultline-rules\nversion: 1\nrules:\n  - id: r\n    tool: t\n    require: ${require}\n    message: No.`;
    await expect(readRules(text)).rejects.toThrow('Put quotes around the expression at line 6');
  },
);
