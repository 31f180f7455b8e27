/** The official ACE playbook: `## Section` headings over `[id] helpful=1 harmful=0 :: text` bullets. */
import { group } from 'd3';
import type { Entry } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import { z } from '../../core/schema/zod';
import { LINE_BREAK } from '../../io/text';
import { checkEntryCount } from '../schema/library';
import type { Playbook } from '../schema/playbook';
import { keptFrom, markedText, unmarked, withUniqueIds } from './format';

const FORMAT = 'ace';

export const HEADING = /^\s*##\s+(\S.*)$/s;
/**
 * Without counters, only a numbered id such as `[tip-00012]` tells a bullet from a line of code or
 * a link.
 */
export const BULLET =
  /^\s*\[([^\]\s"]{1,280}-\d+(?=\](?!\())|[^\]]{1,300}(?=\]\s*helpful=))\]\s*(.*)$/s;
const COUNTERS = /^helpful=(\d{1,15})\s+harmful=(\d{1,15})\s*::\s?(.*)$/s;

/** `prose` is whatever stood between a heading and its first bullet. */
const layout = z.object({
  counters: z.boolean(),
  sections: z.array(z.object({ name: z.string(), prose: z.string() })),
});

/** A line within a bullet that would open a section or a bullet is written behind a backslash. */
function needsEscape(line: string): boolean {
  const bare = line.replace(/^\\+/, '');
  return HEADING.test(bare) || BULLET.test(bare);
}

function readBullet(id: string, section: string, rest: string, line: number): Entry {
  const [, helpful = 0, harmful = 0, text = rest] = COUNTERS.exec(rest) ?? [];
  if (text === rest && /^(helpful|harmful)=/.test(rest))
    throw new InputError(`Line ${line}: Expected counters such as "helpful=3 harmful=0 ::".`);
  return {
    id,
    section,
    ...unmarked(text),
    helpful: Number(helpful),
    harmful: Number(harmful),
  };
}

export function readAce(lines: string[], title: string): Playbook {
  const entries: Entry[] = [];
  const prose = new Map([['', '']]);
  let [section, counters] = ['', false];
  let open: Entry | undefined;

  for (const [index, line] of lines.entries()) {
    const [, heading] = HEADING.exec(line) ?? [];
    const [, id, rest = ''] = BULLET.exec(line) ?? [];
    if (heading) {
      [section, open] = [heading.trim(), undefined];
      prose.set(section, prose.get(section) ?? '');
    } else if (id) {
      counters ||= COUNTERS.test(rest);
      checkEntryCount(entries.push((open = readBullet(id, section, rest, index + 1))));
    } else if (open) {
      open.text += `\n${needsEscape(line) ? line.slice(1) : line}`;
    } else {
      prose.set(section, `${prose.get(section)}${line}\n`);
    }
  }
  const sections = [...prose].map(([name, text]) => ({ name, prose: text.trim() }));
  return {
    title,
    world: null,
    entries: withUniqueIds(entries.map((entry) => ({ ...entry, text: entry.text.trim() }))),
    foreign: { format: FORMAT, fields: { counters, sections } },
  };
}

function bulletOf(entry: Entry, alwaysCounted: boolean): string {
  const { helpful, harmful } = entry;
  const id = entry.id.replace(/[\]\r\n]/g, '_');
  const [text = '', ...more] = markedText(entry).split(LINE_BREAK);
  const isCounted =
    alwaysCounted ||
    helpful + harmful > 0 ||
    !BULLET.test(`[${id}]`) ||
    /^(helpful|harmful)=/.test(text);
  const opening = `[${id}] ${isCounted ? `helpful=${helpful} harmful=${harmful} :: ` : ''}${text}`;
  return [opening, ...more.map((line) => (needsEscape(line) ? `\\${line}` : line))].join('\n');
}

/** Retired entries are left out, since the format cannot keep them from an agent. */
export function writeAce(playbook: Playbook): string {
  const { counters = true, sections = [] } =
    layout.safeParse(keptFrom(FORMAT, playbook)).data ?? {};
  const prose = new Map(sections.map((section) => [section.name, section.prose]));
  const active = playbook.entries.filter(({ retired }) => !retired);
  const bySection = group(active, ({ section }) => section.replace(/[\r\n]+/g, ' ').trim());
  const blocks = [...new Set(['', ...prose.keys(), ...bySection.keys()])].map((name) => {
    const bullets = (bySection.get(name) ?? []).map((entry) => bulletOf(entry, counters));
    return [name && `## ${name}`, prose.get(name), ...bullets].filter(Boolean).join('\n');
  });
  return `${blocks.filter(Boolean).join('\n\n') || '## OTHERS'}\n`;
}
