import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesOf } from './glossary';

const termsIn = (text) => piecesOf(text).filter(({ meaning }) => meaning);

test('each term is explained once, by its own meaning', () => {
  expect(termsIn('At SC 20, DD 2 and SC 40, the Oracle passes pass^k.')).toEqual([
    { text: 'SC', meaning: expect.stringContaining('state cardinality') },
    { text: 'DD', meaning: expect.stringContaining('dependency density') },
    { text: 'Oracle', meaning: expect.stringContaining('sees the truth') },
    { text: 'pass^k', meaning: expect.stringContaining('k tries') },
  ]);
});

test('a term inside a word or a name is not one', () => {
  expect(termsIn('Harm, a false alarm, added, arm_2, seed-1.6 and one that writes')).toEqual([]);
});

test('no text is lost or changed', () => {
  const words = fc.array(fc.oneof(fc.string(), fc.constantFrom(' ', 'arm', 'SC', 'twins')));
  const property = fc.property(words, (parts) => {
    const pieces = piecesOf(parts.join(''));
    expect(pieces.map(({ text }) => text).join('')).toBe(parts.join(''));
  });
  fc.assert(property, { seed: 1 });
});
