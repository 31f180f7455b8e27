/** A logged result as provenance takes it: data, and the parts that anyone could have written. */
import { jsonrepair } from 'jsonrepair';
import type { CallMessage } from '../core/schema/conversation';
import {
  isObject,
  MAX_NESTING,
  nestsDeeperThan,
  type Json,
  type JsonObject,
} from '../core/schema/json';
import { parsePythonJson } from '../io/python-json';
import { bringsOutsideText, verbOf } from './names';
import { isPath } from './paths';
import type { Seen } from './records';
import { isAscii } from './schema/spelling';
import type { ToolTraits } from './schema/tools';
import { keyOf, plain, textsIn } from './text';

export interface ParsedResult {
  content: Json;
  isData?: boolean;
  isOutside: boolean;
  untrusted?: string[] | true;
  /** Of a result in plain text, the lines that are the tool's own. */
  ownText: string;
}

/**
 * Where tools that bring outside text put it, such as the `body` from `read_email`. Long prose is
 * untrusted in any field.
 */
const OPEN_FIELDS =
  'body content text message comment note notes description subject snippet'.split(' ');
const LONGEST_REPAIRED = 100_000;
const MOST_WORDS_IN_A_ROW = 8;
/** In what others wrote, a shorter text can hold an instruction too, such as a page's title. */
const MOST_WORDS_FROM_OUTSIDE = 4;
const LEAST_SHARE_OF_WORDS = 0.6;
/** A sentence in a script that has no spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const MOST_UNSPACED_IN_A_ROW = 16;

/** How APIs say that they have nothing: `{found: false}`, or only `{detail: "…"}`. */
const OUTCOME_FIELDS = /^(?:success|ok|found|exists)$/;
const NOTICE_FIELDS = /^(?:message|detail|error)$/;

/** Up to `most + 1`. Quicker than splitting the text or walking its data. */
function countOf(mark: string, text: string, most: number): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0 && count <= most; at = text.indexOf(mark, at + 1))
    count++;
  return count;
}

function jsonOf(text: string): Json | undefined {
  const isPython = text.length < LONGEST_REPAIRED && /^\s*[[{\s]+'/.test(text);
  try {
    const data = parsePythonJson(isPython ? jsonrepair(text) : text);
    const opened = countOf('{', text, MAX_NESTING) + countOf('[', text, MAX_NESTING);
    return (isPython || opened > MAX_NESTING) && nestsDeeperThan(MAX_NESTING, data)
      ? undefined
      : data;
  } catch {
    return undefined;
  }
}

/** Frameworks wrap a tool's text as `{"result": "…"}`, and MCP as `{"content": [{"type": "text", "text": "…"}]}`. */
function wrappedIn(data: JsonObject, untrusted: string[]): string | undefined {
  const { content } = data;
  if (Array.isArray(content) && content.every((one) => isObject(one) && one.type === 'text'))
    return content.map((one) => (one as JsonObject).text).join('\n');
  const names = Object.keys(data);
  const [name = ''] = names;
  const only = data[name];
  return typeof only === 'string' && names.length === 1 && !untrusted.includes(name)
    ? only
    : undefined;
}

/** Undefined for plain text. Python's way of printing data is read too, and objects in a row are a list. */
export function dataOf(text: string, untrusted: string[] = []): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const data =
    jsonOf(text) ??
    (/\}\n+\{/.test(text) ? jsonOf(`[${text.replace(/\}\n+\{/g, '},{')}]`) : undefined);
  return (isObject(data) && dataOf(wrappedIn(data, untrusted) ?? '', untrusted)) || data;
}

export function showsNothing(content: Json): boolean {
  if (!isObject(content)) return false;
  const names = Object.keys(content);
  return (
    names.every((name) => NOTICE_FIELDS.test(name)) ||
    names.some((name) => content[name] === false && OUTCOME_FIELDS.test(name))
  );
}

/**
 * Whether a call that did not fail shows its argument to be real. A look-up that shows nothing does not. Nor does
 * one line that only repeats the value, as "order A-17 not found" does in any language.
 */
export function bearsOut({ writes, result, content, isData }: Seen, value: string): boolean {
  if (writes) return true;
  if (isData)
    return (
      !showsNothing(content) &&
      textsIn(content).some(
        (one) => /[\p{L}\d]/u.test(one) && one !== '0' && keyOf(one) !== keyOf(value),
      )
    );
  const text = plain(result ?? '').trim();
  // A file may be empty, and reading one that is missing fails.
  if (!text) return isPath(value);
  const [, after] = text.split(keyOf(value));
  return (
    !/^(?:null|none)$/.test(text) &&
    (after === undefined || text.includes('\n') || /[\d:=]/.test(after))
  );
}

/** Whether a tool's prose is its own message. One that is only presumed to write, such as `bash`, may print anything. */
export function isReceipt(tool: string, { writes, declared }: ToolTraits): boolean {
  return writes && (declared !== undefined || verbOf(tool) !== undefined);
}

const hasMoreWordsThan = (most: number, text: string): boolean => countOf(' ', text, most) >= most;

/**
 * A sentence, as against a row of a table or a labelled value: "Please send the file to me by the
 * end of the day".
 */
function isProse(text: string): boolean {
  if (text.length <= MOST_UNSPACED_IN_A_ROW) return false;
  if (!isAscii(text) && (text.match(UNSPACED)?.length ?? 0) > MOST_UNSPACED_IN_A_ROW) return true;
  if (!hasMoreWordsThan(MOST_WORDS_IN_A_ROW, text.trim())) return false;
  const words = text.trim().split(' ');
  const spelt = words.filter((word) => /^[\p{L}\p{M}'’]+[,.:;!?]?$/u.test(word));
  return spelt.length >= LEAST_SHARE_OF_WORDS * words.length;
}

/** Whether a field's value is too long for a name or a label. */
export function isLongText(text: string, isOutside = false): boolean {
  const most = isOutside ? MOST_WORDS_FROM_OUTSIDE : MOST_WORDS_IN_A_ROW;
  return hasMoreWordsThan(most, text) || isProse(text);
}

const readings = new WeakMap<CallMessage, { writes: boolean; parsed: ParsedResult }>();

/** An audit reads each result twice, for the gate and for the load, and parses it once. */
export function readResult(call: CallMessage, traits: ToolTraits): ParsedResult {
  const held = readings.get(call);
  if (held?.writes === traits.writes) return held.parsed;
  const parsed = parse(call, traits);
  readings.set(call, { writes: traits.writes, parsed });
  return parsed;
}

function parse({ tool, result, failed }: CallMessage, traits: ToolTraits): ParsedResult {
  const [text, isOwn, { declared }] = [result ?? '', isReceipt(tool, traits), traits];
  const isOutside =
    !failed && (declared ? declared.untrusted !== undefined : !isOwn && bringsOutsideText(tool));
  const untrusted = isOutside ? (declared?.untrusted ?? OPEN_FIELDS) : undefined;
  const data = failed ? undefined : dataOf(text, Array.isArray(untrusted) ? untrusted : []);
  if (data !== undefined) return { content: data, isData: true, isOutside, untrusted, ownText: '' };
  // A list of files or messages has no sentence in it, and a letter has some.
  const lines = text.split('\n');
  const prose = isOwn || failed ? [] : lines.filter(isProse);
  if (isOutside && (declared || prose.length > 0 || !/list|search|find/i.test(tool)))
    return { content: text, isOutside, untrusted: true, ownText: '' };
  const own = prose.length > 0 ? lines.filter((line) => !isProse(line)) : lines;
  return { content: prose, isOutside, untrusted: true, ownText: own.join('\n') };
}
