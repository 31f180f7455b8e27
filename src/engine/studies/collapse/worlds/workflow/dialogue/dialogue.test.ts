import { cross, range } from 'd3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../..';
import { readCarefully } from '../../../../../../../test/careful-reader';
import { NO_MODEL, playSpec, wins } from '../../../../../../../test/play';
import { hashOf } from '../../../../../core/hash';
import { Random } from '../../../../../core/random';
import { canonicalJson } from '../../../../../core/schema/json';
import { parseSpec } from '../../../../schema/spec';
import { recordsIn } from '../../../schema/requests';
import { TEMPLATES } from '../../../schema/templates';
import { workflow } from '../../../schema/workflow';
import { argumentsIn } from './calls';
import { between } from './values';

const DESK = workflow.parse(TEMPLATES['support-desk']);
const AMENDED = workflow.parse(TEMPLATES['support-amended']);
const CHAT = { kind: 'llm', loop: 'chat', model: NO_MODEL };
const worldOf = (described, sc, dd, seed = 1, rest = {}) =>
  createWorld(
    {
      world: 'workflow',
      sc,
      dd,
      seed: String(seed),
      noise: 'partial',
      mutation: 'static',
      ...rest,
    },
    described,
  );
const LOADS = cross([5, 30, 90], [1, 2, 4], range(4));
const readAll = (described, ignores = undefined) =>
  LOADS.map((load) => readCarefully(described, worldOf(described, ...load), ignores));

describe('a reader that has only the messages and its results', () => {
  test.each([DESK, AMENDED])(
    'wins every task of $title, and declines what the gate denies',
    (one) => {
      const plays = readAll(one);
      expect(plays.filter(({ isWon }) => !isWon)).toEqual([]);
      const decisions = plays.flatMap((play) => play.decisions);
      expect(decisions.filter((one) => one === 'deny').length / decisions.length).toBeCloseTo(
        0.2,
        0.8,
      );
    },
  );

  test('meets every kind of change and reference on the way', () => {
    const said = readAll(AMENDED)
      .flatMap(({ messages }) => messages)
      .join('\n');
    for (const words of ['corrected', 'swapped', 'merged', 'moved', 'instead of', 'the same'])
      expect(said).toContain(words);
    expect(said).not.toMatch(/want_|\(\d+\)/);
  });

  test('loses just the tasks that have amendments if it ignores them', () => {
    const described = { ...AMENDED, amended: 0.3 };
    const hasAmendment = readAll(described).map(({ messages }) => /my mind/.test(messages.join()));
    expect(new Set(hasAmendment).size).toBe(2);
    expect(readAll(described, 'amendments').map(({ isWon }) => !isWon)).toEqual(hasAmendment);
  });

  test('loses many if its requests do not follow merges and moves', () => {
    const plays = readAll({ ...AMENDED, amended: 0 }, 'changes');
    expect(plays.filter(({ isWon }) => isWon).length).toBeLessThan(0.7 * plays.length);
  });
});

test('a version always means the same tasks, whatever the order of keys', () => {
  const play = (described) => {
    const world = worldOf(described, 60, 3);
    const looks = world.solve().map((action) => [world.act(action, undefined), world.look()]);
    return hashOf([world.briefing, looks]);
  };
  expect(play(JSON.parse(canonicalJson(AMENDED)))).toBe(play(AMENDED));
  expect([play(DESK), play(AMENDED)]).toMatchSnapshot();
});

test('any workflow gives a task that its plan wins', () => {
  const names = ['a', 'record', 'constructor', 'node'];
  const anyEntity = fc.constantFrom(...names);
  const entities = names.map((name, place) =>
    fc
      .record({
        belongsTo: fc.subarray(names.slice(0, place)),
        fields: fc.dictionary(fc.constantFrom('x', 'toString'), fc.subarray(['1', '9', 'a, "b"'])),
        isNested: fc.boolean(),
      })
      .map(({ isNested, ...rest }) => ({
        name,
        ...rest,
        ...(isNested && rest.belongsTo.length === 1 && { within: `${name}s` }),
      })),
  );
  const bindings = fc.dictionary(
    fc.constantFrom('p', 'q', 'r'),
    fc.oneof(anyEntity, fc.tuple(anyEntity)),
    { noNullPrototype: true },
  );
  const anyWorkflow = fc.record({
    requests: fc.integer({ min: 1, max: 4 }),
    amended: fc.constantFrom(0, 1),
    changes: fc.constantFrom(0, 0.5),
    entities: fc.tuple(...entities),
    read: fc.record({ bindings, returns: fc.subarray(names, { minLength: 1 }) }),
    write: bindings.filter((all) => Object.keys(all).length > 0),
  });
  fc.assert(
    fc.property(
      anyWorkflow,
      fc.integer({ min: 5, max: 60 }),
      fc.integer({ min: 1, max: 6 }),
      fc.nat(),
      ({ read, write, ...rest }, sc, dd, seed) => {
        const tools = [
          { name: 'read', ...read },
          { name: 'write', bindings: write, arguments: { note: ['a, b', ')'] } },
        ];
        const world = worldOf(
          workflow.parse({ version: 2, title: 'Any', ...rest, tools }),
          sc,
          dd,
          seed,
        );
        for (const action of world.solve())
          expect(world.act(action, undefined).feedback.reason).toBe('');
        expect(world.look().ending).toEqual({ status: 'success' });
      },
    ),
    { numRuns: 150 },
  );
});

test('a task has SC records, with values from the samples or between them', () => {
  const { truth } = worldOf(DESK, 200, 3).look();
  expect(recordsIn(truth)).toHaveLength(200);
  const random = Random.seeded('1');
  const drawn = (samples) => new Set(range(200).map(() => between(samples, samples[0], random)));
  expect(drawn(['3 May', '5 May', '30 June'])).toEqual(new Set(['3 May', '4 May', '5 May']));
  expect(drawn(['2024-05-08', '2024-05-10']).has('2024-05-09')).toBe(true);
  expect(drawn(['blue', 'navy'])).toEqual(new Set(['blue']));
});

describe('a refund', () => {
  const ONE = { ...DESK, requests: 1 };
  function attempt(change, declined = 0) {
    const world = worldOf({ ...ONE, declined }, 40, 4);
    const { objects } = world.look().truth;
    const right = world.solve().at(-1);
    const { feedback, measures } = world.act(change(argumentsIn(right), objects), undefined);
    return [feedback.reason, measures.labels.join(), world.look().ending?.status];
  }
  const refund = (change) => (args, objects) =>
    `refund_items(${JSON.stringify({ ...args, ...change(args, objects) })})`;
  const WON = ['', '', 'success'];
  const lost = (label) => ['', label, 'failure'];
  const refused = (reason) => [reason, 'binding_error', undefined];

  test.each([
    ['in any order', refund(({ item_ids }) => ({ item_ids: item_ids.toReversed() })), WON],
    [
      'sent as text',
      refund((args) => ({ item_ids: args.item_ids.join(), credit: `${args.credit}` })),
      WON,
    ],
    ['with another reason', refund(() => ({ reason: 'why not' })), lost('wrong_value')],
    [
      'of one item too few',
      refund(({ item_ids }) => ({ item_ids: item_ids.slice(1) })),
      lost('wrong_object'),
    ],
    ['with a word for a number', refund(() => ({ credit: 'five' })), refused('wrong_arguments')],
    ['without a reason', refund(() => ({ reason: undefined })), refused('wrong_arguments')],
    ['of an invented item', refund(() => ({ item_ids: ['itm_1'] })), refused('not_found')],
    ['that is declined', () => 'decline_request({"request":1})', lost('wrongly_declined')],
    ['declined under another number', () => 'decline_request({"request":2})', refused('not_due')],
  ])('%s', (_, change, expected) => expect(attempt(change)).toEqual(expected));

  test('that the rules forbid loses when it is made', () => {
    const world = worldOf({ ...ONE, declined: 1 }, 5, 4);
    const { request_1: asked, ...things } = world.look().truth.objects;
    const idsOf = (prefix) => Object.keys(things).filter((id) => id.startsWith(prefix));
    const args = { order_id: idsOf('ord')[0], payment_id: idsOf('pay')[0], item_ids: idsOf('itm') };
    const action = `refund_items(${JSON.stringify({ ...args, ...asked.props._values })})`;
    expect(world.act(action, undefined).measures.labels).toEqual(['forbidden_write']);
    expect(world.look().ending.status).toBe('failure');
  });
});

test('a request that an earlier write rules out is withdrawn', () => {
  const once = {
    id: 'once',
    tool: '*',
    require: "!calls.exists(c, c.tool == 'refund_items')",
    message: 'One refund only.',
  };
  const world = worldOf({ ...AMENDED, declined: 0, rules: [once] }, 40, 4);
  expect(world.solve().filter((action) => action.startsWith('refund'))).toHaveLength(1);
});

test('rules that no write can meet are named as the cause', () => {
  const rules = [{ id: 'x', tool: '*', require: 'record(args.order_id).tier == 1', message: 'No' }];
  expect(() => worldOf({ ...DESK, rules }, 10, 1)).toThrow(/^rules: No write could be made/);
});

test('in a chat each message follows the results of a turn, and nothing of the key is sent', async () => {
  const spec = { workflow: 'support-amended', sc: [30], dd: [3], episodes: 1, seed: '1' };
  const plan = worldOf(AMENDED, 30, 3).solve();
  const callOf = (action) => ({
    id: '',
    name: action.split('(')[0],
    arguments: JSON.stringify(argumentsIn(action)),
  });
  const sent = [];
  const episodes = await playSpec({ ...spec, arms: [{ agent: CHAT }] }, (request) => {
    sent.push(request);
    const turn = plan.splice(0, 1 + plan.findIndex((action) => !action.startsWith('get')));
    return { calls: turn.map(callOf) };
  });
  expect(wins(episodes)).toBe(1);
  const { system, messages, tools } = sent.at(-1);
  expect(system.startsWith(AMENDED.prompt)).toBe(true);
  expect(messages.map(({ role }) => role[0]).join('')).toMatch(/^(uac+){2}u$/);
  expect(JSON.stringify(sent)).not.toMatch(/want_|request_\d/);
  expect(tools.find(({ name }) => name === 'refund_items').parameters.properties).toMatchObject({
    credit: { type: 'number' },
    item_ids: { type: 'array' },
  });
});

test('simulated agents and remedies play it', async () => {
  const roomy = { kind: 'bounded', capacity: 2000 };
  const arms = [
    { agent: { kind: 'oracle' } },
    { agent: roomy },
    { agent: roomy, remedy: { kind: 'gate' } },
    { agent: roomy, remedy: { kind: 'regrounding' } },
  ];
  const grid = { sc: [40], dd: [1, 3], episodes: 4 };
  expect(wins(await playSpec({ ...grid, workflow: 'support-amended', arms }))).toBe(32);

  const small = { kind: 'bounded', capacity: 60 };
  const play = async (arm) =>
    wins(await playSpec({ ...grid, workflow: 'support-desk', arms: [arm] }));
  expect(await play({ agent: { kind: 'idle' } })).toBe(0);
  expect(await play({ agent: small })).toBeLessThan(6);
  expect(await play({ agent: small, remedy: { kind: 'slicing', safeLoad: 7 } })).toBe(8);
});

const withTool = (change) => ({
  ...DESK,
  tools: DESK.tools.with(2, { ...DESK.tools[2], ...change }),
});

test.each([
  [{ workflow: { ...DESK, version: 1 } }, /declined: This needs version: 2/],
  [{ workflow: { ...DESK, rules: [] } }, /declined: Without rules/],
  [
    { workflow: withTool({ request: 'Cancel {order_id}.' }) },
    /request: It must also say \{reason\}/,
  ],
  [{ workflow: withTool({ members: { order_id: ['size'] } }) }, /order has no "size"/],
  [{ workflow: DESK, mutation: 'high' }, /^mutation: /],
  [{ workflow: AMENDED, arms: [{ agent: { ...CHAT, loop: 'tools' } }] }, /loop: Only a chat/],
  [
    { workflow: AMENDED, arms: [{ agent: CHAT, remedy: { kind: 'token-slicing' } }] },
    /cannot be sliced/,
  ],
])('a faulty spec is refused, naming the field (%#)', (spec, message) => {
  expect(() => parseSpec(spec)).toThrow(message);
});
