import { expect, test } from 'vitest';
import { EMPTY_LEDGER } from '../engine/models/schema/ledger';
import { parseSpec } from '../engine/studies/schema/spec';
import { continuationOf } from './prepare';

const PRICE = { input: 1, output: 1 };
const specOf = (usdPerMillion, caps) =>
  parseSpec({
    arms: [{ agent: { kind: 'llm', model: { provider: 'openai', id: 'm', usdPerMillion } } }],
    ...caps,
  });

function goOn(price, saved, spec) {
  const run = { spec: specOf(price, { budgetTokens: 10 }), ledger: EMPTY_LEDGER };
  return () => continuationOf({ run, summaries: [], journal: [], ...saved }, spec, 'run.jsonl');
}

test.each([
  { summaries: [{ inputTokens: 5, costUsd: null }] },
  { journal: [{ reply: { usage: { input: 5 }, costUsd: null } }] },
])('a price that comes after calls allows no dollar cap', (calls) => {
  const capped = specOf(PRICE, { budgetUsd: 1 });
  expect(goOn(undefined, calls, capped)).toThrow('had no price');
  expect(goOn(PRICE, calls, capped)).toThrow('had no price');
  expect(goOn(undefined, {}, capped)).not.toThrow();
  expect(goOn(undefined, calls, specOf(PRICE, { budgetTokens: 99 }))).not.toThrow();
  expect(
    goOn(undefined, calls, specOf(undefined, { budgetUsd: 1, budgetTokens: 99 })),
  ).not.toThrow();
});
