/** What the editor offers at the caret, and where in an expression a fault lies. */
import type { FoundField } from '../../../../engine/studies/audit/schema/rules';

/** `typed` is how many characters before the caret an offer replaces. With nothing begun, all are offered. */
export function offersAfter(
  before: string,
  fields: FoundField[],
): { typed: number; offers: FoundField[] } {
  const [word = ''] = /[\w.()[\]"]*$/.exec(before.slice(-200)) ?? [];
  for (const { index } of word.matchAll(/(?<![\w.])\w/g)) {
    const begun = word.slice(index);
    const offers = fields.filter(({ path }) => path.startsWith(begun));
    if (offers.length > 0) return { typed: begun.length, offers };
  }
  return { typed: 0, offers: fields };
}

const CONTEXT = 30;

/** The text around the position that a fault names. */
export function excerptAt(
  source: string,
  fault: string,
): [before: string, at: string, after: string] | undefined {
  const [, line = '1', column] = /at (?:line (\d+), )?column (\d+)$/.exec(fault) ?? [];
  const text = source.split('\n')[Number(line) - 1];
  if (!column || text === undefined) return undefined;
  const at = Number(column) - 1;
  return [
    (at > CONTEXT ? '…' : '') + text.slice(Math.max(0, at - CONTEXT), at),
    text.charAt(at) || ' ',
    text.slice(at + 1, at + CONTEXT) + (text.length > at + CONTEXT ? '…' : ''),
  ];
}
