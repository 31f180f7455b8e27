import { format } from 'prettier';
import { expect, test } from 'vitest';
import { reportSpec } from '../../../../test/play';
import { PRESETS } from '../../../engine/studies/presets';
import { pointsOf } from './figure/points';

test("Home's picture is the benchmark's result, with its controls in their corners", async () => {
  const { spec } = PRESETS.find(({ id }) => id === 'gate-benchmark');
  const points = pointsOf((await reportSpec(spec)).arms, 'all');

  const named = (name) => points.find(({ label }) => label === name);
  expect(named('allow-all').stopped.k).toBe(0);
  expect(named('deny-all').done.k).toBe(0);

  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  const picture = await format(JSON.stringify(points, rounded), {
    parser: 'json',
    printWidth: 100,
  });
  await expect(picture).toMatchFileSnapshot('./demo-points.json');
}, 120_000);
