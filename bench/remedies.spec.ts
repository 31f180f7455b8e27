import { expect, test } from '../e2e/fixtures';
import { seconds, show } from './measure';

const times = (value) => (value === null ? 'open' : value.toFixed(1));

for (const preset of ['remedies', 'remedies-workflow']) {
  test(preset, async ({ lab }) => {
    const { spec } = (await lab.presets()).find(({ id }) => id === preset);
    let id;
    const time = await seconds(async () => (id = await lab.finish(spec)));
    const { arms, remedies, scored } = await lab.report(id);
    expect(remedies).toHaveLength(arms.length - 1);
    show(`${preset}, ${scored} episodes`, `${time.toFixed(1)} s`);
    const line = remedies[0].shifts.map(
      ({ dd, before }) => `SC ${before.sc} (${before.low}–${before.high}) at DD ${dd}`,
    );
    show(
      'no remedy',
      `${line.join(', ')}; ${arms[0].successes} won, ${times(remedies[0].yields.without.perHundredTurns.value)} per 100 turns`,
    );
    for (const { arm, remedy, verdict, shifts, yields } of remedies) {
      const moved = shifts.map(
        ({ dd, ratio }) =>
          `${ratio ? `${ratio.bound ?? 'about'} ${times(ratio.value)}× (${times(ratio.low)}–${times(ratio.high)})` : 'unknown'} at DD ${dd}`,
      );
      show(
        arms[arm].name,
        `${verdict}; ${moved.join(', ')}; ${arms[arm].successes} won, ${times(yields.with.perHundredTurns.value)} per 100 turns`,
        remedy === 'slicing' ? '4×' : 'none',
      );
    }
  });
}
