/** Finding values in text, whatever their letter case or the marks in a number. */
import type { Json } from '../core/schema/json';

/**
 * Finds `/tmp/a.txt`, and nothing in a URL. Both are global, so give them to `match` or `replace`
 * and never to `exec` or `test`.
 */
export const PATHS = /(?<![\w:/])\/[\w./-]*\w/g;
export const ADDRESSES = /[\w.+-]+@[\w.-]*\w/g;

const NOT_PART_OF_A_VALUE = /[^\p{L}\d_@-]/u;

/** Lower case, without the marks that only group digits or pad a sum: "1,200.00" is "1200". */
export function plain(text: string): string {
  const lower = text.toLowerCase();
  if (!lower.includes(',') && !lower.includes('.')) return lower;
  return lower
    .replace(/,(?<=\d,)(?=\d{3}\b)/g, '')
    .replace(/\.00\b(?<=\d\.00)|0\b(?<=\d\.\d0)/g, '');
}

/** Where a plain text holds a plain value as a whole: "inv-12" is not in "inv-123". -1 if nowhere. */
export function placeOf(value: string, text: string): number {
  for (let at = value ? text.indexOf(value) : -1; at >= 0; at = text.indexOf(value, at + 1)) {
    const [before, after] = [
      text.slice(Math.max(0, at - 2), at),
      text.slice(at + value.length, at + value.length + 2),
    ];
    const isCut = (edge: string, beyond: string): boolean =>
      !NOT_PART_OF_A_VALUE.test(edge || ' ') || (edge === '.' && /[\p{L}\d]/u.test(beyond));
    const runsOn =
      after.startsWith('/') && value.startsWith('/') && /[\p{L}\d]/u.test(after.charAt(1));
    if (
      !isCut(before.slice(-1), before.length > 1 ? before.charAt(0) : '') &&
      !isCut(after.charAt(0), after.charAt(1)) &&
      !runsOn
    )
      return at;
  }
  return -1;
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** Every single value, at any depth, as text. */
export function textsIn(value: Json): string[] {
  if (typeof value !== 'object') return [String(value)];
  return value === null ? [] : Object.values(value).flatMap(textsIn);
}
