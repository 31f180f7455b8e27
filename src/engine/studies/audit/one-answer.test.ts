import { expect, test } from 'vitest';
import { isUnreadable, UNREADABLE } from './one-answer';

test('an unreadable reply is known by its cause, in a stored copy too', () => {
  const outcomes = [structuredClone(UNREADABLE), { ...UNREADABLE, cause: 'refusal' }, null];
  expect(outcomes.map(isUnreadable)).toEqual([true, false, false]);
});
