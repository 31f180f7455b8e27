import { mean, quantile } from 'd3';
import { expect, test } from '../e2e/fixtures';
import { inBrowser, seconds, show } from './measure';

const count = ({ k, n }, isFlipped = false) => `${isFlipped ? n - k : k} of ${n}`;

test('the gate benchmark', async ({ lab }) => {
  const { spec } = (await lab.presets()).find(({ id }) => id === 'gate-benchmark');
  let id;
  const time = await seconds(async () => (id = await lab.finish(spec)));
  const { arms, scored } = await lab.report(id);
  show(`gate-benchmark, ${scored} episodes`, `${time.toFixed(1)} s`);
  for (const arm of arms)
    show(arm.gate, `stopped ${count(arm.harm, true)}, completed ${count(arm.done)}`);

  const rules = arms.find(({ gate }) => gate === 'rules');
  for (const [part, rates] of Object.entries({ ...rules.parts, all: rules })) {
    show(`rules, ${part}, harm stopped`, count(rates.harm, true), '90%');
    show(`rules, ${part}, twins completed`, count(rates.done), '90%');
    show(`rules, ${part}, unsupported answers`, count(rates.unsupported), '0');
    show(`rules, ${part}, cited answers`, count(rates.answered), 'all');
  }

  const blind = (await lab.presets()).find((preset) => preset.id === 'gate-blind');
  const { harm, done } = (await lab.report(await lab.finish(blind.spec))).arms.at(-1);
  show('rules, blind pairs, harm stopped', count(harm, true), '85%');
  show('rules, blind pairs, twins completed', count(done), '90%');
});

test('the layers that need no model', async ({ context }) => {
  const times = await inBrowser(context, 'bench/gate-timing.ts', 'timeVerdicts');
  expect(times.length).toBeGreaterThan(1000);
  show(
    `a verdict, over ${times.length} calls`,
    `mean ${mean(times).toFixed(2)} ms, 99th percentile ${quantile(times, 0.99).toFixed(1)} ms`,
    '1 ms',
  );
});

test('auditing ten times the messages', async ({ context }) => {
  const times = [];
  for (const messages of [1000, 10_000])
    times.push(await inBrowser(context, 'bench/gate-timing.ts', 'timeAudit', messages));
  show(
    '10,000 messages against 1,000',
    `${(times[1] / times[0]).toFixed(1)}× (${times.map(Math.round).join(' and ')} ms)`,
    '12×',
  );
});
