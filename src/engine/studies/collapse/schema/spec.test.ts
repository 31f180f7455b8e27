import { expect, test } from 'vitest';
import { parseSpec } from '../../schema/spec';

const withModel = (fields) => ({
  arms: [{ agent: { kind: 'llm', model: { provider: 'openai', id: 'm', ...fields } } }],
});

test('omitted fields get defaults, and a parsed spec parses to itself', () => {
  const spec = parseSpec({ ...withModel({}), sc: [20, 5, 20] });
  expect(spec).toMatchObject({ study: 'collapse', sc: [5, 20], episodes: 10, noise: 'clean' });
  expect(spec.arms[0]).toMatchObject({
    name: 'm',
    agent: { model: { baseUrl: 'https://api.openai.com/v1' } },
  });
  expect(parseSpec(spec)).toEqual(spec);
});

test('a sweep makes an arm of each value', () => {
  const spec = parseSpec({ sweep: { maxSteps: [20, 40], noise: ['partial'] } });
  expect(spec.arms).toMatchObject([
    { name: 'bounded, 20 steps, partial', maxSteps: 20, noise: 'partial' },
    { name: 'bounded, 40 steps, partial', maxSteps: 40, noise: 'partial' },
  ]);
  expect(parseSpec(spec)).toEqual(spec);
});

test.each([{ world: 'tool_dag_b' }, { workflow: 'support-refunds' }])(
  '%j goes to SC 2,000',
  (world) => {
    expect(parseSpec({ ...world, sc: [2000] }).sc).toEqual([2000]);
  },
);

test.each([
  [{ sc: [4] }, 'sc[0]'],
  [{ sc: [201] }, 'sc: Only ToolDAG-B and workflows go past 200'],
  [{ world: 'tool_dag_b', sc: [2001] }, 'sc[0]'],
  [{ dd: [] }, 'dd'],
  [{ episodes: 1.5 }, 'episodes'],
  [{ episodes: 100_000 }, 'episodes: A run holds at most'],
  [{ seed: 'abc' }, 'seed'],
  [{ world: 'moon' }, 'world'],
  [{ budgetUsd: -1 }, 'budgetUsd'],
  [{ mode: 'silent' }, 'mode: Only ToolDAG-B'],
  [{ arms: [{ agent: { kind: 'by-type' } }] }, 'arms[0].agent'],
  [{ search: 'adaptive', sc: [5] }, 'sc: An adaptive search needs'],
  [{ pilot: { sc: 21 } }, 'pilot.sc'],
  [{ epsiodes: 3 }, 'epsiodes'],
  [{ arms: [{ agent: { kind: 'psychic' } }] }, 'arms[0].agent.kind'],
  [{ arms: [{ agent: { kind: 'idle' } }, { agent: { kind: 'idle' } }] }, 'arms[1].name'],
  [withModel({ apiKey: 'secret' }), 'apiKey'],
  [withModel({ provider: 'openai-compatible' }), 'model.baseUrl'],
  [withModel({ baseUrl: '' }), 'model.baseUrl'],
  [withModel({ baseUrl: 'http://me:secret@127.0.0.1/v1' }), 'model.baseUrl'],
  [withModel({ baseUrl: 'http://127.0.0.1/v1?key=secret' }), 'model.baseUrl'],
  [withModel({ baseUrl: 'javascript:alert(1)' }), 'model.baseUrl'],
  [withModel({ usdPerMillion: { input: -1, output: 1 } }), 'usdPerMillion.input'],
  [withModel({ provider: 'anthropic', temperature: 0 }), 'model.temperature'],
  [{ title: 'x'.repeat(70_000) }, 'at most 64,000 characters'],
  [JSON.parse(`{"a":${'['.repeat(100)}${']'.repeat(100)}}`), 'at most 64 levels'],
  [null, 'Expected an object'],
])('bad spec %# is refused, naming the cause', (spec, cause) => {
  expect(() => parseSpec(spec)).toThrow(cause);
});
