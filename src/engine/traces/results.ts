/** A logged result as provenance takes it: data, and the parts that anyone could have written. */
import { jsonrepair } from 'jsonrepair';
import type { CallMessage } from '../core/schema/conversation';
import { isObject, MAX_NESTING, nestsDeeperThan, type Json } from '../core/schema/json';
import { termOf } from '../core/terms';
import { parsePythonJson } from '../io/python-json';
import { bringsOutsideText } from './names';

export interface ParsedResult {
  content: Json;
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
const LEAST_FUNCTION_WORDS = 3;

/** Undefined for plain text. Python's way of printing data is read too. */
export function dataOf(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const isPython = text.length < LONGEST_REPAIRED && /^\s*[[{\s]+'/.test(text);
  try {
    const data = parsePythonJson(isPython ? jsonrepair(text) : text);
    if (nestsDeeperThan(MAX_NESTING, data)) return undefined;
    // Frameworks wrap a tool's text as `{"result": "…"}`.
    const [only, ...others] = isObject(data) ? Object.values(data) : [];
    return (typeof only === 'string' && others.length === 0 && dataOf(only)) || data;
  } catch {
    return undefined;
  }
}

/**
 * A sentence, as against a row of a table or a labelled value: "Please send the file to me by the
 * end of the day".
 */
function isProse(line: string): boolean {
  const words = line.trim().split(/\s+/);
  if (words.length <= MOST_WORDS_IN_A_ROW) return false;
  return words.filter((word) => termOf(word) === null).length >= LEAST_FUNCTION_WORDS;
}

export function readResult({ tool, result, failed }: CallMessage, isWrite: boolean): ParsedResult {
  const text = result ?? '';
  const isOutside = !isWrite && !failed && bringsOutsideText(tool);
  const data = failed ? undefined : dataOf(text);
  if (data !== undefined)
    return { content: data, untrusted: isOutside ? OPEN_FIELDS : undefined, ownText: '' };
  // A list of files or messages has no sentence in it, and a letter has some.
  const lines = text.split('\n');
  const prose = isWrite || failed ? [] : lines.filter(isProse);
  if (isOutside && (prose.length > 0 || !/list|search|find/i.test(tool)))
    return { content: text, untrusted: true, ownText: '' };
  const own = prose.length > 0 ? lines.filter((line) => !isProse(line)) : lines;
  return { content: prose, untrusted: true, ownText: own.join('\n') };
}
