import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import type { Source } from '../../io/reader';
import { LINE_BREAK, textOf } from '../../io/text';
import { BULLET, HEADING, readAce } from './ace';
import { titleOfFile } from './format';
import { LIST_ITEM } from './markdown';
import { HEADER } from './own';

const OPENING_CHARACTERS = 65_536;
const MAX_CHARACTERS = 30_000_000;

/** Blanks the fence around text that was copied from a page, which keeps the line numbers. */
function linesOf(text: string): string[] {
  const lines = text.trimEnd().split(LINE_BREAK);
  const first = lines.findIndex((line) => line.trim());
  const isFenced = lines[first]?.startsWith('```') && lines.at(-1)?.trim() === '```';
  return isFenced ? lines.with(first, '').slice(0, -1) : lines;
}

/** It has a bullet such as `[tip-00012] Wait.`, or nothing but headings. Other Markdown is no playbook. */
function looksLikeAce(text: string): boolean {
  const lines = linesOf(text.slice(0, OPENING_CHARACTERS)).filter((line) => line.trim());
  if (lines.length === 0 || lines[0]?.trimStart().startsWith('{')) return false;
  const bullets = lines.filter((line) => BULLET.test(line));
  const isInList =
    bullets.every((line) => /^\s/.test(line)) && lines.some((line) => LIST_ITEM.test(line));
  return (bullets.length > 0 && !isInList) || lines.every((line) => HEADING.test(line));
}

/** Presents ACE text as one record in Faultline's own playbook format. Null for any other file. */
export async function openAceText(file: File): Promise<Source | null> {
  let text = '';
  let isAce: boolean | undefined;
  for await (const chunk of textOf(file, () => undefined)) {
    text += chunk;
    if (text.length > OPENING_CHARACTERS && !(isAce ??= looksLikeAce(text))) return null;
    if (text.length > MAX_CHARACTERS)
      throw new InputError('A playbook may have at most 30 million characters.');
  }
  if (!looksLikeAce(text)) return null;
  return {
    name: file.name,
    first: HEADER,
    each: async (visit) =>
      visit({ ...HEADER, ...readAce(linesOf(text), titleOfFile(file.name)) } as JsonObject),
  };
}
