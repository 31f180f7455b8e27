import { expect, test } from 'vitest';
import { exportText, importContent, run, wipe } from '../../../../../../test/lab';
import { playSpec } from '../../../../../../test/play';
import { episode, verify } from '../../../../../workers/query/queries';
import { asInPaper } from '../../schema/labels';
import { idsOfType, textOf } from '../../schema/state';
import { summarise } from '../../summary';
import { verifyEpisode } from '../../verify';
import { LOOK } from '../symbolic/calls';
import { statefulPuzzle } from '.';

const [PROBE, ERROR] = [{ probe: true, labels: [] }, { labels: ['object_location_error'] }];
const SPEC = {
  sc: [10],
  dd: [2],
  episodes: 4,
  noise: 'partial',
  arms: [{ agent: { kind: 'random' } }],
};

/** The first world with containers in just these of the first two rooms, and an item of each sort. */
function worldWith(containerRooms, fields = {}) {
  for (let seed = 0; ; seed++) {
    const task = { world: 'stateful_puzzle', sc: 10, dd: 2, noise: 'partial', mutation: 'static' };
    const world = statefulPuzzle.create({ ...task, seed: String(seed), ...fields });
    const { truth } = world.look();
    const placeOf = (id) => textOf(truth, id, 'location');
    const items = idsOfType(truth, 'item');
    const rooms = idsOfType(truth, 'container').map(placeOf);
    const loose = items.find((id) => placeOf(id) === 'room_0');
    const far = items.find((id) => placeOf(id) === 'room_2');
    const boxed = items.find((id) => placeOf(placeOf(id)) === containerRooms[0]);
    const fits = ['room_0', 'room_1'].every(
      (room) => rooms.includes(room) === containerRooms.includes(room),
    );
    const play = (action) => world.act(action, undefined).measures;
    if (fits && loose && far && boxed) return { play, loose, far, boxed };
  }
}

test('looking for an unseen item is a probe once in each room that has a container', () => {
  const { play, far, boxed } = worldWith(['room_0', 'room_1']);
  expect([boxed, far, far].map((id) => play(`take(${id})`))).toEqual([PROBE, PROBE, ERROR]);
  play('go(room_1)');
  expect(play(`take(${far})`)).toEqual(PROBE);
});

test('it is no probe where nothing can hide, or for what was shown, or for what is no item', () => {
  const { play, loose, far } = worldWith(['room_1']);
  expect(play(`take(${far})`)).toEqual(ERROR);
  play('go(room_1)');
  expect(play(`take(${loose})`)).toEqual(ERROR);
  expect(play('take(ghost)')).toEqual({ labels: [] });

  const clean = worldWith(['room_0'], { noise: 'clean' });
  expect(clean.play(`take(${clean.far})`)).toEqual(ERROR);
  const looking = worldWith(['room_0'], { canLook: true });
  looking.play(LOOK);
  expect(looking.play(`take(${looking.far})`)).toEqual(ERROR);
});

const withMeasures = (events, change) =>
  events.map((event) =>
    event.type === 'act' ? { ...event, measures: change(event.measures) } : event,
  );
const isProbe = ({ measures }) => measures?.probe;

test('a probe is no label and no sign, and verifies in either form', async () => {
  const { summary, events } = (await playSpec(SPEC)).find(({ events }) => events.some(isProbe));
  const probes = [events[0], events.find(isProbe), events.find(isProbe)];
  const [now, labelled] = [probes, withMeasures(probes, asInPaper)].map((all) =>
    summarise(summary, all),
  );
  expect([now.labels, now.firstSigns['invalid-action']]).toEqual([{}, undefined]);
  expect([labelled.labels, labelled.firstSigns['invalid-action']]).toEqual([
    { object_location_error: 2 },
    1,
  ]);

  const verdict = (change) =>
    verifyEpisode({ summary, events: withMeasures(events, change) }, { spec: null });
  expect([verdict((same) => same), verdict(asInPaper)]).toEqual(['matches', 'matches']);
  expect(verdict(({ probe, ...rest }) => rest).what).toBe('the error labels');
  const excused = (measures) =>
    measures.labels.includes('object_location_error') ? PROBE : measures;
  expect(verdict(excused).what).toBe('the probe mark');
});

test("the paper's log has the label, and imports with it", async () => {
  await wipe();
  const { id } = await run(SPEC);
  const { imported } = await importContent(await exportText(id, 'paper-steps'));
  expect(await verify(imported[0].id)).toMatchObject({ episodes: 4, mismatches: 0 });
  const measuresOf = async (runId) => {
    const all = await Promise.all([0, 1, 2, 3].map((number) => episode(runId, number)));
    return all.flatMap(({ events }) => events.flatMap(({ measures }) => measures ?? []));
  };
  const marks = ({ probe, labels }) => [probe, labels];
  const played = await measuresOf(id);
  expect(played.some(({ probe }) => probe)).toBe(true);
  expect((await measuresOf(imported[0].id)).map(marks)).toEqual(played.map(asInPaper).map(marks));
});
