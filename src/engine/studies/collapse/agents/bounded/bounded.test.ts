import { expect, test } from 'vitest';
import { playSpec, wins } from '../../../../../../test/play';
import { foldSteps } from '../../../../core/schema/steps';
import { factsIn } from './facts';

const play = (agent, fields = {}) =>
  playSpec({
    sc: [20],
    dd: [2],
    episodes: 10,
    arms: [{ agent: { kind: 'bounded', ...agent } }],
    ...fields,
  });

test('the cliff moves with capacity', async () => {
  const winsAt = async (sc, capacity) => wins(await play({ capacity }, { sc: [sc] }));
  expect([await winsAt(10, 25), await winsAt(25, 25)]).toEqual([10, 0]);
  expect([await winsAt(25, 55), await winsAt(60, 55)]).toEqual([10, 0]);
});

test('with room for everything, its belief is the truth and it wins at any load', async () => {
  const episodes = await play({ capacity: 10_000 }, { sc: [60], dd: [6], episodes: 3 });
  expect(wins(episodes)).toBe(3);
  expect(episodes.map(({ summary }) => summary.accuracy)).toEqual([1, 1, 1]);
});

test('with room for everything, it searches its way through partial observations', async () => {
  expect(wins(await play({ capacity: 10_000 }, { noise: 'partial' }))).toBe(10);
});

test('its belief never holds more facts than its capacity, besides what it carries', async () => {
  for (const { events } of await play({ capacity: 12 })) {
    for (const { belief } of foldSteps(events).slice(0, -1)) {
      expect(
        factsIn(belief, {}).filter(({ value }) => value !== 'inventory').length,
      ).toBeLessThanOrEqual(12);
    }
  }
});

test('forgetting alone only loses facts, and mix-ups make false ones', async () => {
  const misplacements = async (mixups) =>
    (await play({ capacity: 20, mixups }))
      .flatMap(({ events }) => foldSteps(events).slice(0, -1))
      .flatMap(({ belief, truth }) =>
        Object.entries(belief.objects).filter(
          ([id, { props }]) =>
            props.location && props.location !== truth.objects[id].props.location,
        ),
      ).length;
  expect(await misplacements(0)).toBe(0);
  expect(await misplacements(0.5)).toBeGreaterThan(50);
});
