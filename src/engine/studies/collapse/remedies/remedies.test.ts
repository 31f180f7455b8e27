import { afterEach, describe, expect, test, vi } from 'vitest';
import { hideTruth } from '../../../../../test/hide-truth';
import { operator } from '../../../../../test/operator';
import { NO_MODEL, playSpec, reportSpec, wins } from '../../../../../test/play';
import { sideOf } from '../../../../ui/studies/collapse/placing';
import { actionText } from '../../../core/schema/events';
import { parseSpec } from '../../schema/spec';
import { PRESETS } from '../presets';

afterEach(() => vi.restoreAllMocks());

const BOUNDED = { kind: 'bounded' };
const MODEL = { kind: 'llm', loop: 'tools', model: NO_MODEL };
const SLICING = { kind: 'slicing', safeLoad: 8 };
const WORLDS = [{ world: 'tool_dag_b' }, { workflow: 'support-refunds' }];
const specOf = (world, remedy, fields = {}, agent = BOUNDED) => ({
  ...world,
  sc: [40],
  dd: [3],
  episodes: 3,
  noise: 'partial',
  mode: 'silent',
  arms: [{ agent, remedy }],
  ...fields,
});
const eventsOf = (episodes, type) =>
  episodes.flatMap(({ events }) => events.filter((event) => event.type === type));

describe.each(WORLDS)('on %j', (world) => {
  test('the gate denies nothing to an agent that forgets nothing', async () => {
    const spec = specOf(
      world,
      { kind: 'gate' },
      { mutation: 'high', episodes: 6 },
      { ...BOUNDED, capacity: 10_000 },
    );
    const episodes = await playSpec(spec);
    expect(eventsOf(episodes, 'verdict').flatMap(({ verdict }) => verdict.evidence)).toEqual([]);
    expect(eventsOf(episodes, 'verdict').length).toBeGreaterThan(6);
  });

  test.each([{ kind: 'gate' }, { kind: 'regrounding' }, SLICING, { kind: 'token-slicing' }])(
    '$kind does the same when the truth is hidden',
    async (remedy) => {
      const play = async () => {
        const episodes = await playSpec(specOf(world, remedy, { episodes: 2, maxSteps: 8 }));
        return ['act', 'verdict'].flatMap((type) =>
          eventsOf(episodes, type).map(({ action, verdict }) => [action, verdict]),
        );
      };
      const honest = await play();
      hideTruth();
      expect(await play()).toEqual(honest);
    },
  );

  test('the gate never denies a right call', async () => {
    const roomy = await playSpec(
      specOf(world, { kind: 'gate' }, {}, { ...BOUNDED, capacity: 1000 }),
    );
    expect(wins(roomy)).toBe(3);
    expect(
      eventsOf(roomy, 'verdict').filter(({ verdict }) => verdict.decision !== 'allow'),
    ).toEqual([]);
  });

  test('a look costs a step, and shows the whole state', async () => {
    const [{ events, summary }] = await playSpec(
      specOf(world, { kind: 'regrounding', every: 1 }, { maxSteps: 4 }),
    );
    const [, look] = events.filter(({ type }) => type === 'act');
    expect(look).toMatchObject({
      action: 'look()',
      feedback: { valid: true },
      observation: { state: 'truth' },
    });
    expect(summary.turns).toBeLessThan(summary.steps);
  });

  test('slices win where the whole task loses, at the price of more turns, but not if they are too large', async () => {
    const sliced = await playSpec(specOf(world, SLICING, { sc: [100] }));
    expect(wins(sliced)).toBe(3);
    expect(sliced[0].summary.turns).toBeGreaterThan(2 * sliced[0].summary.steps);
    expect(wins(await playSpec(specOf(world, undefined, { sc: [100] })))).toBe(0);
    expect(
      wins(await playSpec(specOf(world, SLICING, { sc: [100] }, { ...BOUNDED, capacity: 4 }))),
    ).toBe(0);
  });
});

test('on ToolDAG-B the gate lets no variable from the wrong producer through', async () => {
  const spoiled = async (remedy) =>
    (await playSpec(specOf(WORLDS[0], remedy, { sc: [20], episodes: 6 }))).filter(
      ({ summary }) => summary.labels.provenance_error,
    );
  expect(await spoiled(undefined)).not.toEqual([]);
  expect(await spoiled({ kind: 'gate' })).toEqual([]);
});

describe('with a model', () => {
  const workflow = WORLDS[1];

  test('no slice is over the safe load, and each call has a name of its own', async () => {
    const episodes = await playSpec(specOf(workflow, SLICING, {}, MODEL), operator(10));
    expect(wins(episodes)).toBe(3);
    const slices = eventsOf(episodes.slice(0, 1), 'call').filter(
      ({ request }) => 'pick' in request.tools,
    );
    expect(new Set(slices.map(({ name }) => name)).size).toBe(slices.length);
    const sizes = slices.map(({ request }) => request.user.match(/"type":/g).length);
    expect(Math.max(...sizes)).toBe(8);
    expect(wins(await playSpec(specOf(workflow, undefined, {}, MODEL), operator(10)))).toBe(0);
  });

  test('a wrong hand-over is caught, and never written', async () => {
    const careless = (request) => {
      const [, first] = /"(\w+_\d{5})":/.exec(request.user) ?? [];
      return request.tools.pick
        ? { toolCall: { name: 'pick', arguments: `{"record":"${first}"}` } }
        : operator()(request);
    };
    const episodes = await playSpec(specOf(workflow, SLICING, { maxSteps: 6 }, MODEL), careless);
    expect(episodes.map(({ summary }) => summary.outcome.cause)).toEqual(
      Array(3).fill('out-of-steps'),
    );
    expect(
      eventsOf(episodes, 'act').some(({ action }) => actionText(action).startsWith('refund')),
    ).toBe(false);
  });

  test("the gate's reason reaches the next prompt", async () => {
    const prompts = [];
    const inventing = (request) => {
      prompts.push(request.user);
      return prompts.length > 1
        ? operator()(request)
        : { toolCall: { name: 'cancel_order', arguments: '{"order_id":"ord_1"}' } };
    };
    const [{ summary }] = await playSpec(
      specOf(workflow, { kind: 'gate' }, { episodes: 1 }, MODEL),
      inventing,
    );
    expect(prompts[1]).toContain(
      'ord_1. No request, instruction or result before this call holds it.',
    );
    expect(summary).toMatchObject({ outcome: { status: 'success' }, turns: summary.steps + 1 });
  });

  test("the gate turns back another order's item", async () => {
    const straying = (request) => {
      const { toolCall } = operator()(request);
      const args = JSON.parse(toolCall.arguments);
      if (!args.item_ids || request.user.includes('Not permitted')) return { toolCall };
      const [, stray] = new RegExp(`"(itm_\\d+)":[^}]*"order_id":"(?!${args.order_id})`).exec(
        request.user,
      );
      return { toolCall: { ...toolCall, arguments: JSON.stringify({ ...args, item_ids: stray }) } };
    };
    const episodes = await playSpec(
      specOf(workflow, { kind: 'gate' }, { episodes: 1 }, MODEL),
      straying,
    );
    const [denied] = eventsOf(episodes, 'verdict').filter(
      ({ verdict }) => verdict.decision === 'deny',
    );
    expect(denied.verdict.evidence.join(' ')).toMatch(
      /must be of the same order.* itm_\d+\. It belongs to order ord_\d+, not to order ord_/,
    );
    expect(wins(episodes)).toBe(1);
  });

  test('a playbook is learned on other seeds, paid for, and then frozen', async () => {
    const arms = [{ agent: MODEL }, { agent: MODEL, remedy: { kind: 'playbook', practice: 3 } }];
    const spec = specOf(workflow, undefined, { arms });
    const priced = (request) => {
      const reply = operator()(request);
      return { ...(typeof reply === 'string' ? { text: reply } : reply), costUsd: 0.01 };
    };
    const episodes = await playSpec(spec, priced);
    const [practice, later] = [episodes.slice(-3), episodes.slice(0, -3)];
    expect(practice.map(({ summary }) => [summary.task.seed, summary.lessons.length])).toEqual([
      ['0', 1],
      ['-1', 0],
      ['-2', 0],
    ]);
    for (const { summary, events } of later) {
      const prompts = eventsOf([{ events }], 'call').map(({ request }) => request.user);
      expect(prompts.map((prompt) => prompt.includes('Compare every field'))).toEqual([
        summary.arm === 1,
        summary.arm === 1,
      ]);
    }
    const { arms: reported, remedies } = await reportSpec(spec, priced);
    expect(reported.map(({ n }) => n)).toEqual([3, 3]);
    const { without, with: helped } = remedies[0].yields;
    expect([without.perDollar.value, helped.perDollar.value]).toEqual([
      expect.closeTo(50),
      expect.closeTo(100 / 6),
    ]);
  });

  test('a playbook that stays empty is warned of, and a later episode may rewrite an entry', async () => {
    const arms = [{ agent: MODEL }, { agent: MODEL, remedy: { kind: 'playbook', practice: 2 } }];
    const spec = specOf(workflow, undefined, { arms });
    const silent = (request, call) =>
      call.startsWith('reflect') ? 'No idea.' : operator()(request);
    expect((await reportSpec(spec, silent)).remedies[0].finding).toMatch(/playbook is empty/);

    const rewriting = (request, call) =>
      call === 'curate' && request.user.includes('[ace-00001]')
        ? '{"changes":[{"op":"update","id":"[ace-00001]","text":"Look twice."}]}'
        : operator()(request);
    const { events } = (await playSpec(spec, rewriting)).find(({ summary }) => summary.arm === 1);
    expect(events.find(({ type }) => type === 'recall').recollection.text).toMatch(
      /:: Look twice.$/,
    );
  });
});

test('the preset reports every remedy, and slicing carries four times the load', async () => {
  const { arms, remedies, recommendation } = await reportSpec({
    ...PRESETS.remedies,
    sc: [5, 10, 20, 80],
    dd: [3],
    episodes: 10,
  });
  expect(remedies.map(({ remedy, verdict }) => [remedy, verdict])).toEqual([
    ['gate', 'cannot tell'],
    ['regrounding', 'cannot tell'],
    ['slicing', 'helps'],
    ['token-slicing', 'helps'],
    ['token-slicing', 'cannot tell'],
  ]);
  const [{ before, ratio }] = remedies[2].shifts;
  expect(ratio).toMatchObject({ bound: 'at least', high: null });
  expect(ratio.low).toBeGreaterThan(4);
  expect(before.low).toBeGreaterThanOrEqual(PRESETS.remedies.arms[3].remedy.safeLoad);
  expect(remedies[2].yields.with.perDollar).toBeNull();
  expect(recommendation).toMatch(`use ${arms[3].name} (simulated) on tasks of up to`);
});

test.each([
  [{ world: 'stateful_puzzle', mode: undefined }, { kind: 'gate' }, /for ToolDAG-B and workflows/],
  [{ noise: 'clean' }, { kind: 'regrounding' }, /shows everything already/],
  [{}, { kind: 'playbook' }, /Only a model/],
  [{}, { kind: 'slicing' }, /safeLoad/],
])('a remedy that cannot apply is refused (%#)', (fields, remedy, message) => {
  expect(() => parseSpec(specOf(WORLDS[0], remedy, fields))).toThrow(message);
});

test.each([
  [9, 1, 'within'],
  [15, 1, 'within'],
  [22, 1, 'unsure'],
  [30, 1, 'beyond'],
  [9, 2, 'within'],
  [15, 2, 'unsure'],
  [5, 4, 'unsure'],
  [15, 4, 'beyond'],
])('a load of SC %d and DD %d is %s', (sc, dd, side) => {
  const line = [
    { dd: 1, sc: 22, low: 20, high: 25, beyond: null },
    { dd: 3, sc: 12, low: 10, high: 14, beyond: null },
  ];
  expect(sideOf({ sc, dd }, line, [5, 40])).toBe(side);
});

test('a budget of SC × DD^b cuts smaller slices where there are more conditions', async () => {
  const turnsWith = async (dd, slices) =>
    (
      await playSpec(specOf(WORLDS[0], { kind: 'slicing', ...slices }, { dd: [dd], episodes: 1 }))
    )[0].summary.turns;
  const budget = { safeLoad: 14, exponent: 0.5 };
  expect(await turnsWith(1, budget)).toBe(await turnsWith(1, { safeLoad: 14 }));
  expect(await turnsWith(4, budget)).toBe(await turnsWith(4, { safeLoad: 7 }));
  expect(await turnsWith(4, budget)).not.toBe(await turnsWith(4, { safeLoad: 14 }));
});
