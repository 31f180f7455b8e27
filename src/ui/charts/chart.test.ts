import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spread, tableOfChart, strokeOf } from './chart';
import { layOut, rowsOfLabel } from './layout';

test('labels that have room stay where they are', () => {
  expect(spread([80, 20], 10, 0, 100)).toEqual([80, 20]);
});

test('labels never overlap, cross or leave the chart', () => {
  const heights = fc.array(fc.integer({ min: 0, max: 100 }), { maxLength: 10 });
  const property = fc.property(heights, (wanted) => {
    const sorted = wanted.toSorted((a, b) => a - b);
    spread(sorted, 10, 0, 100).forEach((height, index, placed) => {
      expect(height).toBeGreaterThan((placed[index - 1] ?? -10) + 9.999);
      expect(height).toBeLessThan(100.001);
    });
  });
  fc.assert(property, { seed: 1 });
});

test('a long label takes a second row before it loses any letters', () => {
  expect(rowsOfLabel('re-grounding', 13)).toEqual(['re-grounding']);
  expect(rowsOfLabel('slices of 1000 tokens', 13)).toEqual(['slices of', '1000 tokens']);
  expect(rowsOfLabel('a-name-without-any-space', 13)).toEqual(['a-name…-space']);
});

const point = () => ({ x: 1, y: 0.5, low: 0.25, high: 0.75 });
const chartOf = (fields) => ({
  x: { label: 'Size' },
  y: { label: 'Success' },
  lines: ['a', 'b'].map((label, hue) => ({ label, hue, points: [point()] })),
  ...fields,
});

test('dots with equal results stand side by side, and plain lines keep their place', () => {
  const gapIn = (chart) => {
    const [a, b] = chart.lines.map(({ points }) => layOut(chart, 600, 300).place(points[0]));
    return [b[0] - a[0], b[1] - a[1]];
  };
  expect([gapIn(chartOf({ isDodged: true })), gapIn(chartOf({}))]).toEqual([
    [5, 0],
    [0, 0],
  ]);
});

test("a chart's table says what its band is", () => {
  const headings = [{}, { bandLabel: 'Tolerance' }].map((fields) =>
    tableOfChart(chartOf(fields)).columns.at(-1),
  );
  expect(headings).toEqual(['95% interval', 'Tolerance']);
});

test('no two of 26 lines look alike, and only the first is grey', () => {
  const strokes = Array.from({ length: 26 }, (_, hue) => strokeOf(hue));
  expect(new Set(strokes.map(({ colour, dashes }) => colour + dashes)).size).toBe(26);
  expect(strokes.filter(({ colour }) => colour === strokes[0].colour)).toHaveLength(1);
});
