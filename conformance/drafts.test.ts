import { readFileSync } from 'node:fs';
import { range } from 'd3';
import { expect, test } from 'vitest';
import { createWorld } from '../src/engine/studies/collapse/worlds';
import { draftWorkflowFrom, readWorkflow, sampleTask } from '../src/workers/query/workflows';
import { readCarefully } from '../test/careful-reader';
import { importContent } from '../test/lab';
import { conformance, readText } from './data';

const [RETAIL, AIRLINE] = ['tau1/gpt-4.1-mini-retail.json', 'tau1/gpt-4o-airline.json'];

const TASKS = process.env.FULL ? 500 : 90;

async function draftOf(path, rules = null) {
  const [{ id }] = (await importContent(readText(`../traces/${path}`))).imported;
  const text = rules && readFileSync(`examples/${rules}-rules.yaml`, 'utf8');
  return draftWorkflowFrom({ traces: id, rules: text });
}

conformance('workflows drafted from real traces', () => {
  test.each([
    [RETAIL, 'order'],
    [AIRLINE, 'reservation'],
    ['tau2/gpt-4.1-retail.json', 'order'],
  ])('%s gives one that makes tasks', async (path, entity) => {
    const { workflow } = await draftOf(path);

    expect(workflow.entities.find(({ name }) => name === entity).belongsTo).toEqual(['user']);
    expect(workflow.load.dd[1]).toBeGreaterThanOrEqual(5);
    expect((await sampleTask(workflow, { sc: 30, dd: 3 })).plan.length).toBeGreaterThan(1);
  });

  test('the airline draft keeps flights', async () => {
    const { entities, tools } = (await draftOf(AIRLINE)).workflow;
    expect(entities).toContainEqual(expect.objectContaining({ name: 'flight', within: 'flights' }));
    const { bindings } = tools.find(({ name }) => name === 'update_reservation_flights');
    expect(bindings.flights).toEqual(['flight']);
  });

  test('without rules, the retail draft finds some of the policy in passing writes', async () => {
    const { rules } = (await draftOf(RETAIL)).workflow;
    expect(rules.map(({ tool, require }) => `${tool}: ${require}`).sort()).toEqual([
      'cancel_pending_order: record(args.order_id).status == "pending"',
      'exchange_delivered_order_items: args.new_item_ids.all(one, record(one).available == true)',
      'exchange_delivered_order_items: record(args.order_id).status == "delivered"',
      'modify_pending_order_items: record(args.order_id).status == "pending"',
      'return_delivered_order_items: record(args.order_id).status == "delivered"',
    ]);
  });

  test.each([
    [RETAIL, 'retail'],
    [AIRLINE, 'airline'],
  ])(
    'of the tasks from %s, none needs a write that the gate forbids',
    async (path, rules) => {
      const { workflow: drafted } = await draftOf(path, rules);
      const amended = await readWorkflow({ ...drafted, requests: 3, amended: 0.4, changes: 0.2 });
      const tally = { allow: 0, deny: 0, amended: 0 };
      for (const seed of range(TASKS)) {
        const workflow = seed % 2 === 0 ? drafted : amended;
        const load = { sc: [5, 15, 40][seed % 3], dd: 1 + (Math.floor(seed / 6) % 5) };
        const task = {
          world: 'workflow',
          ...load,
          seed: `${seed}`,
          noise: 'partial',
          mutation: 'static',
        };

        const forOracle = createWorld(task, workflow);
        for (const action of forOracle.solve()) forOracle.act(action, undefined);
        expect(forOracle.look().ending, `seed ${seed}`).toEqual({ status: 'success' });

        // It writes only what the gate allows, so each win shows that nothing forbidden was needed.
        const { isWon, messages, decisions } = readCarefully(workflow, createWorld(task, workflow));
        expect(isWon, `seed ${seed}: ${decisions}\n${messages.join('\n')}`).toBe(true);
        for (const decision of decisions) tally[decision]++;
        if (!/my mind/.test(messages.join())) continue;
        tally.amended++;
        const deaf = readCarefully(workflow, createWorld(task, workflow), 'amendments');
        expect(deaf.isWon, `seed ${seed}`).toBe(false);
      }
      expect(tally.deny / (tally.allow + tally.deny)).toBeCloseTo(drafted.declined, 1);
      expect(tally.amended).toBeGreaterThan(TASKS / 5);
    },
    120_000,
  );
});
