import { expect, test } from 'vitest';
import { NO_MODEL } from '../../../../test/play';
import { baselinesOf } from '../collapse/schema/arms';
import { listDifferences } from './differences';
import { parseSpec } from './spec';

const llm = (model = {}, harness = {}) => ({
  kind: 'llm',
  model: { ...NO_MODEL, ...model },
  ...harness,
});
const specOf = (...arms) =>
  parseSpec({
    world: 'tool_dag_b',
    arms: arms.map((arm, index) => ({ name: `${index}`, ...arm })),
  });
const listed = (spec) =>
  listDifferences(spec).map(
    ({ setting, sides }) =>
      `${setting}: ${sides.map(({ value, arms }) => `${value} ${arms}`).join('; ')}`,
  );

test('every difference is listed, and settings are compared only among agents that have them', () => {
  const spec = specOf(
    { agent: llm() },
    { agent: llm({ id: 'n', temperature: 0 }, { loop: 'tools' }), remedy: { kind: 'gate' } },
    { agent: { kind: 'oracle' }, noise: 'partial' },
  );
  expect(listed(spec).sort()).toEqual([
    'agent loop: three-calls 0; tools 1',
    'agent: llm 0,1; oracle 2',
    'model: m 0; n 1',
    'observations: clean 0,1; partial 2',
    'remedy: none 0,2; a provenance gate 1',
    'temperature: not set 0; 0 1',
  ]);
});

test('a default that is written out is no difference', () => {
  const spelt = llm(
    { structuredOutput: false, api: 'chat', timeoutSeconds: 300 },
    { loop: 'chat', history: 'keep' },
  );
  expect(
    listed(
      specOf(
        { agent: llm({}, { loop: 'chat' }) },
        { agent: spelt, noise: 'clean', mode: 'strict' },
      ),
    ),
  ).toEqual([]);
});

test("other studies' arms are compared too", () => {
  expect(listed(parseSpec({ study: 'safety', arms: [{}, { shadow: true }] }))).toEqual([
    'shadow: off 0; on 1',
  ]);
});

test("a remedy's baseline may differ in written defaults and in price, and in nothing else", () => {
  const remedy = { kind: 'gate' };
  const spec = specOf(
    { agent: llm({ structuredOutput: false }) },
    { agent: llm({ usdPerMillion: { input: 1, output: 1 } }), remedy },
    { agent: llm({ structuredOutput: true }), remedy },
  );
  expect(baselinesOf(spec)).toEqual([
    { arm: 1, baseline: 0 },
    { arm: 2, baseline: undefined },
  ]);
});
