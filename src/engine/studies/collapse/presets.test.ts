import { format } from 'prettier';
import { expect, test } from 'vitest';
import { playSpec } from '../../../../test/play';
import { newRun } from '../create';
import { PRESETS } from '../presets';
import { parseSpec } from '../schema/spec';
import { overviewOf } from './overview';

test.each(PRESETS)('$id is a valid spec', ({ spec, title }) => {
  expect(parseSpec(spec).title).toBe(title);
});

test("the demo shows both sides of a cliff, and Home's picture is its result", async () => {
  const { spec } = PRESETS.find(({ id }) => id === 'collapse-demo');
  const summaries = (await playSpec(spec)).map(({ summary }) => summary);
  const [{ cells, boundary }] = overviewOf(
    await newRun(parseSpec(spec), 'demo', null),
    summaries,
  ).arms;

  expect(cells.filter(({ successes }) => successes === 10).length).toBeGreaterThan(5);
  expect(cells.filter(({ successes }) => successes === 0).length).toBeGreaterThan(5);
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  const picture = await format(JSON.stringify({ cells, boundary }, rounded), {
    parser: 'json',
    printWidth: 100,
  });
  await expect(picture).toMatchFileSnapshot('../../../ui/studies/collapse/demo-surface.json');
});
