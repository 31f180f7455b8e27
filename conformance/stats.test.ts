import { expect, test } from 'vitest';
import { wilson } from '../src/engine/stats/intervals';
import { adjustForMany, barnard, marginTest, newcombe } from '../src/engine/stats/proportions';
import { PUBLISHED } from '../src/engine/studies/collapse/schema/published';
import { report } from '../src/workers/query/queries';
import { importContent } from '../test/lab';
import { conformance, readJson, readText } from './data';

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

  test.each(readJson('vectors/stats.json').pairs)('$k1 of $n1 against $k2 of $n2', (pair) => {
    const [a, b] = [
      { successes: pair.k1, n: pair.n1 },
      { successes: pair.k2, n: pair.n2 },
    ];
    expect(Object.values(newcombe(a, b))).toEqual(
      pair.newcombe95.map((end) => expect.closeTo(end, 9)),
    );
    expect(barnard(a, b) / pair.barnard_corrected).toBeCloseTo(1, 4);
    const { z, p } = marginTest(a, b, 0.3);
    expect([z, p / pair.mn_corrected.p]).toEqual([
      expect.closeTo(pair.mn_corrected.z, 4),
      expect.closeTo(1, 3),
    ]);
  });

  test('Benjamini–Hochberg', () => {
    const { p, adjusted } = readJson('vectors/stats.json').benjamini_hochberg;
    expect(adjustForMany(p)).toEqual(adjusted.map((value) => expect.closeTo(value, 12)));
  });
});

conformance('the published surfaces', () => {
  const predictorsOf = async (file) => {
    const [{ id }] = (await importContent(readText(file))).imported;
    return Object.fromEntries(
      (await report(id)).arms[0].predictors.map((predictor) => [predictor.name, predictor]),
    );
  };
  const rounded = (predictors, names) => names.map((name) => predictors[name].spearman.toFixed(3));

  test('Phase 1 gives its five Spearman values, and b on the plateau', async () => {
    const predictors = await predictorsOf('phase1.csv');
    expect(rounded(predictors, ['sc*dd^b', 'sc+dd', 'sc*dd', 'sc', 'dd'])).toEqual([
      '0.858',
      '0.806',
      '0.781',
      '0.746',
      '0.369',
    ]);
    expect(predictors['sc*dd^b'].b).toBeCloseTo(0.482, 2);
  });

  test('Phase 3 gives its four', async () => {
    expect(rounded(await predictorsOf('phase3.csv'), ['sc*dd', 'sc+dd', 'sc', 'dd'])).toEqual([
      '0.810',
      '0.746',
      '0.663',
      '0.422',
    ]);
  });

  test('the overlays are the published cells', () => {
    const { surfaces } = readJson('published-surfaces.json');
    expect(Object.values(PUBLISHED).map(({ cells }) => cells)).toEqual(
      surfaces.map(({ cells }) => cells),
    );
  });
});
