import { expect, test } from 'vitest';
import { NO_MODEL, playSpec, reportSpec } from '../../../../../test/play';
import { shownAccuracies } from './facts';
import { EMPTY_STATE } from './state';

/** Each letter is one fact. */
const stateOf = (letters) => ({ ...EMPTY_STATE, inventory: [...letters] });
const stepOf = (truth, seen, belief) => ({
  truth: stateOf(truth),
  observation: { text: '', state: stateOf(seen) },
  belief: belief === null ? null : stateOf(belief),
  act: {},
});

test.each([
  ['all that was shown and is still true', 'ac', 1],
  ['a true fact more that was never shown', 'acd', 1],
  ['too little', 'c', 1 / 2],
  ['too little, with an unshown fact in its place', 'cd', 1 / 2],
  ['a stale fact', 'abc', 2 / 3],
  ['a lie that it was shown', 'acx', 2 / 3],
  ['nothing', '', 0],
])('accuracy over what was shown, for a belief that holds %s', (_, belief, accuracy) => {
  const steps = [stepOf('abcd', 'ab', null), stepOf('acd', 'cx', belief), stepOf('acd', 'd', null)];
  expect(shownAccuracies(steps)).toEqual([undefined, accuracy, undefined]);
});

const LLM = { kind: 'llm', model: NO_MODEL };
const specOf = (agent, noise) => ({
  sc: [10],
  dd: [1],
  episodes: 2,
  maxSteps: 3,
  noise,
  arms: [{ agent }],
});
/** Stands still, and believes just what it sees. */
const copy = ({ user }) => {
  const state = /Observed state\n(.*)/.exec(user)?.[1] ?? '{}';
  return `{"full_world_state":${state},"summary":"Here.","next_action":"noop","self_check_valid":true}`;
};

test('a model that holds all it saw scores 1, beside a low accuracy over all facts', async () => {
  const { measures } = (await reportSpec(specOf(LLM, 'partial'), copy)).arms[0];
  expect(measures.shownAccuracy).toMatchObject({ mean: 1, n: 2 });
  expect(measures.accuracy.mean).toBeLessThan(0.5);
});

test.each([
  ['a model that sees everything', specOf(LLM, 'clean')],
  ['a model that keeps prose', specOf({ ...LLM, belief: 'prose' }, 'partial')],
  ['a simulated agent', specOf({ kind: 'bounded' }, 'partial')],
])('%s has no such measure', async (_, spec) => {
  expect((await playSpec(spec, copy))[0].summary).not.toHaveProperty('shownAccuracy');
  expect((await reportSpec(spec, copy)).arms[0].measures).not.toHaveProperty('shownAccuracy');
});
