import { expect, test } from 'vitest';
import { PRESETS } from '../../../engine/studies/presets';
import { QUESTIONS } from './questions';

test('each preset answers one question', () => {
  const listed = QUESTIONS.flatMap(({ presets }) => Object.keys(presets));
  expect(listed.sort()).toEqual(PRESETS.map(({ id }) => id).sort());
});
