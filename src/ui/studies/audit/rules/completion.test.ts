import { expect, test } from 'vitest';
import { excerptAt, offersAfter } from './completion';

const FIELDS = ['args.id', 'args.items', 'record(args.id).status'].map((path) => ({ path }));

test.each([
  ['size(args.it', 7, ['args.items']],
  ['!record(args.id).s', 17, ['record(args.id).status']],
  ['x.args.it', 0, FIELDS.map(({ path }) => path)],
  ['args.id == ', 0, FIELDS.map(({ path }) => path)],
])('after %s, an offer replaces what is begun of it', (before, typed, paths) => {
  expect(offersAfter(before, FIELDS)).toEqual({ typed, offers: paths.map((path) => ({ path })) });
});

test('a fault is shown at its position, even past the end', () => {
  expect(excerptAt('a\n&& bad', 'Unknown, at line 2, column 4')).toEqual(['&& ', 'b', 'ad']);
  expect(excerptAt('turn >', 'Unexpected, at column 7')).toEqual(['turn >', ' ', '']);
  expect(excerptAt('turn', 'At most 4000 characters')).toBeUndefined();
});
