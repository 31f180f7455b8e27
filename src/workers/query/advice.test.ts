import { expect, test } from 'vitest';
import { importContent, useBench } from '../../../test/lab';
import { recommend } from '../../engine/studies/collapse/recommendation';
import { report } from './queries';

useBench();
const reportOf = async (csv) => report((await importContent(csv)).imported[0].id);

test('sizes under 1 keep their digits', async () => {
  const { recommendation, arms } = await reportOf(
    'sc,dd,successes,n\n0.1,1,60,60\n0.2,1,60,60\n0.4,1,30,60\n0.8,1,0,60\n',
  );
  expect(arms[0].finding).toMatch(/about 0\.[34]\d* things to track \(0\.3\d*–0\.4\d*\)/);
  expect(recommendation).toMatch(/up to 0\.2\d* things/);
});

test('an import that gives every cost has a total, and one that lacks some has none', async () => {
  const rows = 'sc,dd,success,cost_usd\n5,1,1,0.25\n9,1,0,';
  expect((await reportOf(`${rows}0.5\n`)).spentUsd).toBe(0.75);
  expect((await reportOf(`${rows}\n`)).spentUsd).toBeNull();
});

test.each([
  ['helps', 20, /use aided /],
  ['helps', 10, /use aided /],
  ['helps', 8, /use plain .* More tasks succeed overall for aided/],
  ['cannot tell', 20, /use plain /],
  ['hurts', 20, /use plain /],
])('the advice agrees with a remedy that "%s", safe to SC %i', (verdict, sc, advice) => {
  const arm = (name, size) => ({
    name,
    operatingPoint: { withdrawn: [], load: { sc: size, dd: 1, low: 0.9, standing: 'fitted' } },
  });
  const arms = [arm('plain', 10), arm('aided', sc)];
  expect(recommend(arms, [], 0.9, [{ arm: 1, baseline: 0, verdict }])).toMatch(advice);
});
