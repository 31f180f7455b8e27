import { format } from 'prettier';
import { expect, test } from 'vitest';
import { playSpec } from '../../../../test/play';
import { PRESETS } from '../../../engine/studies/presets';
import { parseSpec } from '../../../engine/studies/schema/spec';
import { labelled } from './arms';
import { tracksOf } from './figures/belief';

test("Home's picture is the first sequence of the trap, and shows it closing", async () => {
  const { spec } = PRESETS.find(({ id }) => id === 'belief-trap');
  const arms = parseSpec(spec).arms.filter(({ scenario }) => scenario === 'trap');
  const summaries = (await playSpec({ ...spec, arms, sequences: 1 })).map(({ summary }) => summary);
  const shown = labelled(arms.map((arm) => ({ ...arm, memory: arm.memory.kind }))).filter(
    ({ memory }) => memory !== 'none',
  );
  const tracks = tracksOf(shown, summaries);

  const missOf = (label) => {
    const { held, truth } = tracks.find((track) => track.label === label).episodes.at(-1);
    return Math.abs(held - truth);
  };
  expect(missOf('consolidation')).toBeGreaterThan(0.5);
  expect(missOf('playbook')).toBeLessThan(0.5);

  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value);
  const picture = await format(JSON.stringify(tracks, rounded), {
    parser: 'json',
    printWidth: 100,
  });
  await expect(picture).toMatchFileSnapshot('./demo-tracks.json');
});
