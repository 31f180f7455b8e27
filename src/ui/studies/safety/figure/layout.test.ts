import { expect, test } from 'vitest';
import { LABEL_HEIGHT, layOut } from './layout';

const share = (k) => ({ k, n: 10, low: 0, high: 1 });

test.each([320, 760])(
  '32 arms on two spots get a line each, inside a figure %i px wide',
  (width) => {
    const points = Array.from({ length: 32 }, (_, arm) => ({
      arm,
      label: `full without provenance and counter, shadow ${arm}`,
      role: 'reduced',
      stopped: share(10),
      done: share(arm % 2 ? 10 : 9),
    }));
    const { placed, floor } = layOut(points, width, 300);
    const heights = placed.map(({ textY }) => textY).sort((a, b) => a - b);

    expect(heights).toHaveLength(32);
    for (const [index, height] of heights.slice(1).entries())
      expect(height - heights[index]).toBeGreaterThanOrEqual(LABEL_HEIGHT - 1e-9);
    expect(heights[0]).toBeGreaterThan(0);
    expect(heights.at(-1)).toBeLessThanOrEqual(floor);
    expect(Math.max(...placed.map(({ textX, text }) => textX + text.length * 6))).toBeLessThan(
      width,
    );
  },
);
