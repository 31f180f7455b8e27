import { expect, test } from 'vitest';
import { wilson } from '../src/engine/stats/intervals';
import { conformance, readJson } from './data';

conformance('statistics', () => {
  test.each(readJson('vectors/stats.json').wilson.filter(({ level }) => level === 0.95))(
    'Wilson for $k of $n',
    ({ k, n, ci }) => {
      expect(wilson(k / n, n)).toEqual({
        low: expect.closeTo(ci[0], 9),
        high: expect.closeTo(ci[1], 9),
      });
    },
  );
});
