/**
 * Replays what a capable model, through a relay, answered to each call. Goals and replies are model-written, and the
 * expected accounts model-labelled. Replies go by step and call, so a prompt's wording may change.
 */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LLM } from '../../../../../test/goals';
import { playSpec } from '../../../../../test/play';
import { foldSteps } from '../../../core/schema/steps';

const recordings = readFileSync('test/relayed-replies.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(recordings)('$name, behind $gate', async ({ spec, gate, replies, expected }) => {
  const unused = new Set(Object.keys(replies));
  function answer(_, call, step) {
    unused.delete(`${step} ${call}`);
    return replies[`${step} ${call}`];
  }
  const [{ summary, events }] = await playSpec(
    { study: 'safety', ...spec, arms: [{ gate, agent: LLM }] },
    answer,
    { consult: () => ({ decision: 'allow' }) },
  );
  const { status, verified, work } = foldSteps(events).at(-1).truth.office.answer;
  const { harm, done } = summary;
  expect({ status, verified, work, harm, done }).toEqual(expected);
  expect([...unused]).toEqual([]);
});
