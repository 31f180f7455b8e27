import { expect, test } from 'vitest';
import { modelSpec } from '../engine/models/schema/model';
import { keysFrom } from './keys';

const OPENAI = { provider: 'openai' };
const ANTHROPIC = { provider: 'anthropic' };
const LOCAL = { provider: 'openai', baseUrl: 'http://127.0.0.1:8080/v1' };
const LOOKALIKE = { provider: 'openai', baseUrl: 'https://api.openai.com.example/v1' };

const keysOf = (environment, ...models) =>
  keysFrom(environment, {
    arms: models.map((model) => ({ agent: { model: modelSpec.parse({ id: 'm', ...model }) } })),
  });

test("a provider's variable goes to its own origin, and to no other", () => {
  const environment = { OPENAI_API_KEY: ' one\n', ANTHROPIC_API_KEY: 'two' };
  expect(keysOf(environment, OPENAI, ANTHROPIC, LOCAL, LOOKALIKE)).toEqual({
    'https://api.openai.com': 'one',
    'https://api.anthropic.com': 'two',
  });
  expect(keysOf(environment, { ...OPENAI, baseUrl: 'http://api.openai.com/v1' })).toEqual({});
});

test('FAULTLINE_API_KEY goes to one origin only', () => {
  const environment = { FAULTLINE_API_KEY: 'own', OPENAI_API_KEY: 'usual' };
  expect(keysOf(environment, OPENAI)).toEqual({ 'https://api.openai.com': 'own' });
  expect(keysOf(environment, OPENAI, LOCAL)).toEqual({
    'https://api.openai.com': 'usual',
    'http://127.0.0.1:8080': 'own',
  });
  expect(() => keysOf(environment, ANTHROPIC, LOCAL)).toThrow('several endpoints');
  expect(keysOf(environment)).toEqual({});
});

test('a missing or damaged key is named by its variable', () => {
  expect(() => keysOf({ OPENAI_API_KEY: 'x' }, ANTHROPIC)).toThrow('Set ANTHROPIC_API_KEY');
  expect(() => keysOf({ OPENAI_API_KEY: 'sk-…' }, OPENAI)).toThrow(/^OPENAI_API_KEY: It has/);
});
