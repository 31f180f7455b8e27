/** Markdown such as AGENTS.md: headings are sections, and each list item or paragraph is an entry. */
import { group } from 'd3';
import { Lexer, type MarkedToken } from 'marked';
import type { Entry } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import type { Source } from '../../io/reader';
import { LINE_BREAK, textOf } from '../../io/text';
import { Numbering } from '../numbering';
import { checkEntryCount } from '../schema/library';
import type { Playbook } from '../schema/playbook';
import { keptFrom, markedText, titleOfFile, unmarked } from './format';
import { HEADER } from './own';

const FORMAT = 'markdown';
const MAX_CHARACTERS = 2_000_000;
const LONGEST_HEADING = 300;
export const LIST_ITEM = /^(?:[-*+]|\d+[.)]) /m;
const FRONT_MATTER = /^---\n\w[^]*?\n---\n/;

/** As it was written, with any list inside it. */
function itemText(raw: string): string {
  const [marker = ''] = /^\s*(?:[-*+]|\d+[.)])[ \t]*/.exec(raw) ?? [];
  return raw.slice(marker.length).replace(new RegExp(`\\n {1,${marker.length}}`, 'g'), '\n');
}

export function readMarkdown(given: string, fallbackTitle: string): Playbook {
  // Text that was pasted from a page has no-break spaces after its markers.
  const text = given.split(LINE_BREAK).join('\n').replaceAll('\u00a0', ' ');
  const [frontMatter = ''] = FRONT_MATTER.exec(text) ?? [];
  const blocks = new Lexer().blockTokens(text.slice(frontMatter.length), []) as MarkedToken[];
  const [title, ...otherTops] = blocks.flatMap((one) =>
    one.type === 'heading' && one.depth === 1 ? one : [],
  );
  const titleBlock = otherTops.length === 0 ? title : undefined;

  const [entries, numbering]: [Entry[], Numbering] = [[], new Numbering([])];
  let headings: string[] = [];
  const add = (written: string): void => {
    const section = headings.filter(Boolean).join(' / ').slice(0, LONGEST_HEADING);
    if (!written.trim()) return;
    const id = numbering.next('md');
    checkEntryCount(
      entries.push({ id, section, ...unmarked(written.trim()), helpful: 0, harmful: 0 }),
    );
  };
  let previous = '';
  for (const block of blocks.filter(({ type }) => type !== 'space' && type !== 'hr')) {
    const last = entries.at(-1);
    if (block.type === 'heading') {
      headings = headings.slice(0, block.depth - 1);
      if (block !== titleBlock) headings[block.depth - 1] = block.text;
    } else if (block.type === 'list') {
      for (const { raw } of block.items) add(itemText(raw));
    } else if (block.type === 'code' && previous === 'paragraph' && last) {
      // "Run the tests with:" says nothing without its command.
      last.text += `\n\n${block.raw.trimEnd()}`;
    } else {
      add(block.raw);
    }
    previous = block.type;
  }
  return {
    title: titleBlock?.text.slice(0, LONGEST_HEADING) || fallbackTitle,
    world: null,
    entries,
    ...(frontMatter && { foreign: { format: FORMAT, fields: { frontMatter } } }),
  };
}

/** Retired entries are left out, since the format cannot keep them from an agent. */
export function writeMarkdown(playbook: Playbook): string {
  const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const active = playbook.entries.filter(({ retired }) => !retired);
  const bySection = group(active, ({ section }) => oneLine(section));
  const itemOf = (entry: Entry): string =>
    `- ${markedText(entry)
      .split(LINE_BREAK)
      .join('\n')
      .replace(/\n(?=.)/g, '\n  ')}`;
  const blocks = [...new Set(['', ...bySection.keys()])].flatMap((name) => [
    name && `## ${name}`,
    bySection.get(name)?.map(itemOf).join('\n'),
  ]);
  const { frontMatter } = keptFrom(FORMAT, playbook) ?? {};
  const body = [`# ${oneLine(playbook.title) || 'Playbook'}`, ...blocks].filter(Boolean);
  return `${typeof frontMatter === 'string' ? frontMatter : ''}${body.join('\n\n')}\n`;
}

/** Presents it as one record in Faultline's own playbook format. Any text would parse, so its name or its opening must say Markdown. */
export async function openMarkdown(file: File): Promise<Source | null> {
  const isNamed = /\.(?:md|markdown)(?:\.txt)?(?:\.gz)?$/i.test(file.name);
  if (!isNamed && /\.(?!txt$)\w+$/i.test(file.name)) return null;
  let text = '';
  for await (const chunk of textOf(file, () => undefined)) {
    text += chunk;
    if (!isNamed && !/^\s*#+ /.test(text)) return null;
    if (text.length > MAX_CHARACTERS)
      throw new InputError('A playbook in Markdown may have at most 2 million characters.');
  }
  if (/^\s*(?:\{|$)/.test(text) || !(isNamed || LIST_ITEM.test(text))) return null;
  return {
    name: file.name,
    first: HEADER,
    each: async (visit) =>
      visit({ ...HEADER, ...readMarkdown(text, titleOfFile(file.name)) } as JsonObject),
  };
}
