import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld } from '..';
import { operator } from '../../../../../../test/operator';
import { NO_MODEL, playSpec, wins } from '../../../../../../test/play';
import { parseCall } from '../../../../core/call-text';
import { canonicalJson } from '../../../../core/schema/json';
import { parseSpec } from '../../../schema/spec';
import { entityOfRecord, entityOfWant, recordsIn, wantsIn } from '../../schema/requests';
import { TEMPLATES } from '../../schema/templates';
import { workflow } from '../../schema/workflow';

const REFUNDS = workflow.parse(TEMPLATES['support-refunds']);
const taskAt = (sc, dd, rest = {}) => ({
  world: 'workflow',
  sc,
  dd,
  seed: '1',
  noise: 'partial',
  mutation: 'static',
  ...rest,
});

const NAMES = ['a', 'record', 'constructor', 'node', 'wanted'];
const anyEntity = fc.constantFrom(...NAMES);
const anyWorkflow = fc
  .record({
    title: fc.constant('Any'),
    requests: fc.integer({ min: 1, max: 3 }),
    entities: fc.tuple(
      ...NAMES.map((name, place) =>
        fc.record({
          name: fc.constant(name),
          belongsTo: fc.subarray(NAMES.slice(0, place)),
          fields: fc.dictionary(
            fc.constantFrom('x', 'y', 'toString'),
            fc.subarray(['1', 'a, b', '"c"']),
            { maxKeys: 2 },
          ),
        }),
      ),
    ),
    tools: fc.array(
      fc.record({
        singles: fc.array(anyEntity, { maxLength: 3 }),
        list: fc.option(anyEntity),
        returns: fc.subarray(NAMES),
      }),
      { maxLength: 5 },
    ),
    written: anyEntity,
  })
  .map(({ tools, written, ...rest }) =>
    workflow.parse({
      ...rest,
      tools: [
        { name: 'write', bindings: { id: written } },
        ...tools.map(({ singles, list, returns }, place) => ({
          name: `tool${place}`,
          bindings: {
            ...Object.fromEntries(singles.map((entity, at) => [`arg${at}`, entity])),
            ...(list && { all: [list] }),
          },
          returns: singles.length > 0 && place % 2 === 0 ? [] : ['a', ...returns],
        })),
      ],
    }),
  );

test('any workflow gives a solvable task at any load, in which each description fits just one record', () => {
  const anyTask = fc.record({
    sc: fc.integer({ min: 5, max: 120 }),
    dd: fc.integer({ min: 1, max: 12 }),
    seed: fc.nat().map(String),
    mutation: fc.constantFrom('static', 'high'),
  });
  fc.assert(
    fc.property(anyWorkflow, anyTask, (described, { sc, dd, ...rest }) => {
      const world = createWorld(taskAt(sc, dd, rest), described);
      const { truth } = world.look();
      const [records, wants] = [recordsIn(truth), wantsIn(truth)];
      expect(records).toHaveLength(Math.max(sc, wants.length));
      expect(wants.filter((want) => !truth.objects[want].props.id)).toHaveLength(
        dd * described.requests,
      );

      const meant = {};
      for (const want of wants) {
        const fitting = records.filter(
          (id) =>
            entityOfRecord(truth, id) === entityOfWant(truth, want) &&
            Object.entries(truth.objects[want].props).every(([name, value]) =>
              name === 'id'
                ? id === value
                : truth.objects[id].props[name] === (name.endsWith('_id') ? meant[value] : value),
            ),
        );
        expect(fitting).toHaveLength(1);
        [meant[want]] = fitting;
      }
      for (const action of world.solve())
        expect(world.act(action, undefined).feedback.valid).toBe(true);
      expect(world.look().ending).toEqual({ status: 'success' });
    }),
    { numRuns: 150 },
  );
});

test('the order of keys, which an export does not keep, changes no task', () => {
  const [first, second] = [REFUNDS, JSON.parse(canonicalJson(REFUNDS))].map((one) =>
    createWorld(taskAt(30, 4), one),
  );
  const briefing = { ...first.briefing, returnedBy: expect.any(Function) };
  expect([second.look(), second.briefing]).toEqual([first.look(), briefing]);
});

const OF_VERSION_1 = Object.keys(TEMPLATES).filter((id) => !TEMPLATES[id].version);

describe.each(OF_VERSION_1)('the template %s', (id) => {
  const grid = { workflow: id, sc: [5, 40], dd: [1, 2, 3, 6], episodes: 3 };

  test('is won by a roomy bounded agent, and from the prompt alone through native tools', async () => {
    const arms = [
      { agent: { kind: 'bounded', capacity: 1000 } },
      { agent: { kind: 'llm', loop: 'tools', model: NO_MODEL } },
    ];
    const episodes = await playSpec({ ...grid, arms }, operator());
    expect(wins(episodes)).toBe(48);
    const { request } = episodes[1].events.find(({ type }) => type === 'call');
    expect(request.system.startsWith(TEMPLATES[id].prompt)).toBe(true);
    expect(Object.keys(request.tools)).toEqual([
      ...TEMPLATES[id].tools.map(({ name }) => name),
      'noop',
    ]);
  });

  test('is not lost to a change that could not be seen', async () => {
    const arms = [{ agent: { kind: 'bounded', capacity: 1000 } }];
    const episodes = await playSpec({
      ...grid,
      sc: [5],
      dd: [1],
      episodes: 20,
      mutation: 'high',
      arms,
    });
    expect(episodes.some(({ summary }) => summary.labels.stale_read)).toBe(true);
    expect(wins(episodes)).toBe(20);
  });

  test('is lost among many look-alikes by a small one', async () => {
    const episodes = await playSpec({ ...grid, sc: [60], dd: [2], episodes: 10 });
    expect(wins(episodes)).toBeLessThan(4);
    expect(Math.max(...episodes.map(({ summary }) => summary.accuracy))).toBeLessThan(0.7);
  });
});

describe('a refund of two items', () => {
  function attempt(change, rest = {}) {
    const world = createWorld(taskAt(80, 4, rest), REFUNDS);
    const { objects } = world.look().truth;
    const { verb, args } = parseCall(world.solve().at(-1));
    const otherItem = (isSibling) =>
      Object.keys(objects).find(
        (id) =>
          id.startsWith('itm') &&
          !args.includes(id) &&
          (objects[id].props.order_id === args[0]) === isSibling,
      );
    const { feedback, measures } = world.act(
      `${verb}(${change(args, otherItem).join(', ')})`,
      undefined,
    );
    return [feedback.reason, measures.labels.join(), world.look().ending?.status];
  }

  test.each([
    ['in either order', ([o, p, a, b]) => [o, p, b, a], ['', '', 'success']],
    ['with one left out', (args) => args.slice(0, 3), ['', 'wrong_object', 'failure']],
    ['with one twice', ([o, p, a]) => [o, p, a, a], ['', 'wrong_object', 'failure']],
    [
      'with a look-alike',
      (args, other) => args.with(3, other(true)),
      ['', 'wrong_object', 'failure'],
    ],
    [
      "with another order's item",
      (args, other) => args.with(3, other(false)),
      ['unrelated_records', 'provenance_error', undefined],
    ],
    [
      'with an invented id',
      (args) => args.with(3, 'itm_1'),
      ['not_found', 'binding_error', undefined],
    ],
  ])('%s', (_, change, expected) => expect(attempt(change)).toEqual(expected));

  test("in silent mode another order's item goes through, and loses", () => {
    expect(attempt((args, other) => args.with(3, other(false)), { mode: 'silent' })).toEqual([
      '',
      'provenance_error',
      'failure',
    ]);
  });
});

test.each([
  [{ workflow: 'refunds' }, /^workflow: The templates are support-refunds/],
  [{ world: 'workflow' }, /^workflow: The world "workflow" needs a workflow/],
  [
    { workflow: { ...REFUNDS, tools: REFUNDS.tools.slice(0, 2) } },
    /tools: At least one must write/,
  ],
  [
    { workflow: { ...REFUNDS, entities: REFUNDS.entities.slice(1) } },
    /entities\[0\].belongsTo: There is no entity "customer"/,
  ],
  [
    {
      workflow: {
        ...REFUNDS,
        entities: REFUNDS.entities.with(0, { name: 'customer', belongsTo: 'item' }),
      },
    },
    /belong to itself/,
  ],
  [
    { workflow: { ...REFUNDS, tools: [{ name: 'a b', bindings: { id: 'item' } }] } },
    /tools\[0\].name: Start with a letter/,
  ],
])('a faulty spec is refused, naming the field (%#)', (spec, message) => {
  expect(() => parseSpec(spec)).toThrow(message);
});
