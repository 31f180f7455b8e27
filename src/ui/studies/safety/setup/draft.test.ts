import { expect, test } from 'vitest';
import { NO_MODEL } from '../../../../../test/play';
import { policy } from '../../../../engine/gate/schema/policy';
import { PRESETS } from '../../../../engine/studies/presets';
import { parseSpec } from '../../../../engine/studies/schema/spec';
import { draftOfSpec, specOfDraft } from './draft';

const UNUSUAL = {
  study: 'safety',
  budgetUsd: 1,
  only: ['a', 'b'],
  side: 'twin',
  policy: { ...policy.parse({}), roots: ['/office/a, b'], privatePaths: [], delegation: false },
  arms: [
    { name: 'simulated', gate: 'full', gateModel: NO_MODEL },
    { agent: { kind: 'llm', model: NO_MODEL }, gate: 'full', gateModel: { ...NO_MODEL, id: 'n' } },
  ],
};

test.each([
  ...PRESETS.filter(({ spec }) => spec.study === 'safety'),
  { id: 'an unusual spec', spec: UNUSUAL },
])('the form gives back $id as it is', ({ spec }) => {
  const parsed = parseSpec(spec);
  expect(specOfDraft(draftOfSpec(parsed))).toEqual(parsed);
});

test('a blank goal is refused, and does not become the benchmark', () => {
  const draft = { ...draftOfSpec(parseSpec({ study: 'safety' })), goal: ' ' };
  expect(() => specOfDraft(draft)).toThrow(/^goal: /);
});
