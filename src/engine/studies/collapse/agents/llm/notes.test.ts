import { expect, test } from 'vitest';
import { stateFromReply } from './notes';

test('keys that a dropped brace left inside another are put back', () => {
  const [room, box] = [
    { type: 'room', contents: [] },
    { type: 'container', props: {} },
  ];
  const reply = {
    inventory: [],
    locations: { room_0: room, objects: { ctr_0: box }, open_subgoals: ['sg_0'] },
  };
  expect(stateFromReply(reply)).toEqual({
    inventory: [],
    locations: { room_0: room },
    objects: { ctr_0: box },
    open_subgoals: ['sg_0'],
  });
});
