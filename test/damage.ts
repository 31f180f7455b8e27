import { gzipSync } from 'node:zlib';
import fc from 'fast-check';

/** The text cut short, with a piece lost or added, with a value swapped, or gzipped with bits flipped. */
export function damaged(text) {
  const place = fc.nat(text.length - 1);
  const values = [...text.matchAll(/(?<=": ?|=)("[^"]*"|[\d.]+|true|false|null|\[\])/g)];
  return fc.oneof(
    place.map((at) => text.slice(0, at)),
    fc.tuple(place, fc.nat(300)).map(([at, size]) => text.slice(0, at) + text.slice(at + size)),
    fc
      .tuple(place, fc.constantFrom('"', '{', '}', '[', '\n', '\0', '\\'))
      .map(([at, junk]) => text.slice(0, at) + junk + text.slice(at)),
    fc
      .tuple(
        fc.constantFrom(...values),
        fc.constantFrom('null', '-1', '1e99', '"__proto__"', '[]', '{}', 'NaN', 'true'),
      )
      .map(
        ([{ index, 0: old }, value]) =>
          text.slice(0, index) + value + text.slice(index + old.length),
      ),
    fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 })).map(([at, bits]) => {
      const bytes = gzipSync(text);
      bytes[at % bytes.length] ^= bits;
      return bytes;
    }),
  );
}
