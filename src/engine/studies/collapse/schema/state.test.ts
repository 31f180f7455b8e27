import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson, sorted } from '../../../core/schema/json';
import { accuracyOf, factsOf } from './facts';
import { EMPTY_STATE, normaliseState } from './state';

test('any JSON under any key normalises, and normalising twice changes nothing', () => {
  const anyState = fc.dictionary(fc.constantFrom(...Object.keys(EMPTY_STATE)), fc.jsonValue());
  fc.assert(
    fc.property(anyState, (input) => {
      const state = normaliseState(input);
      expect(Object.keys(state)).toEqual(Object.keys(EMPTY_STATE));
      expect(normaliseState(state)).toEqual(state);
      expect(accuracyOf(factsOf(state), factsOf(state))).toBe(1);
    }),
  );
});

test('values print as in Python, so the text "True" is the boolean and "true" is not', () => {
  const factWith = (on) => [...factsOf(normaliseState({ objects: { s: { props: { on } } } }))][1];
  expect([true, 'True', 'true', ['a', null]].map(factWith)).toEqual([
    'obj_prop:s:on=True',
    'obj_prop:s:on=True',
    'obj_prop:s:on=true',
    "obj_prop:s:on=['a', None]",
  ]);
});

test('keys and ids sort by code point', () => {
  expect(canonicalJson({ 7: 1, 10: 2 })).toBe('{"10":2,"7":1}');
  expect(sorted(['😀', 'item_2', '\uffff', 'item_10'])).toEqual([
    'item_10',
    'item_2',
    '\uffff',
    '😀',
  ]);
});
