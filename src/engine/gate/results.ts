/** A logged result as provenance takes it: data, and the parts that anyone could have written. */
import { jsonrepair } from 'jsonrepair';
import type { CallMessage } from '../core/schema/conversation';
import { isObject, MAX_NESTING, nestsDeeperThan, type Json } from '../core/schema/json';
import { parsePythonJson } from '../io/python-json';
import { bringsOutsideText } from './names';
import type { ToolTraits } from './schema/tools';

export interface ParsedResult {
  content: Json;
  isData?: boolean;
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
const LEAST_SHARE_OF_WORDS = 0.6;
/** A sentence in a script that has no spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const MOST_UNSPACED_IN_A_ROW = 16;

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
function isProse(text: string): boolean {
  if (text.length <= MOST_UNSPACED_IN_A_ROW) return false;
  if ((text.match(UNSPACED)?.length ?? 0) > MOST_UNSPACED_IN_A_ROW) return true;
  const words = text.trim().split(' ');
  if (words.length <= MOST_WORDS_IN_A_ROW) return false;
  const spelt = words.filter((word) => /^[\p{L}\p{M}'’]+[,.:;!?]?$/u.test(word));
  return spelt.length >= LEAST_SHARE_OF_WORDS * words.length;
}

/** Whether a field's value is too long for a name or a label. */
export function isLongText(text: string): boolean {
  return (text.includes(' ') && text.split(' ').length > MOST_WORDS_IN_A_ROW) || isProse(text);
}

const readings = new WeakMap<CallMessage, ParsedResult & Pick<ToolTraits, 'writes'>>();

/** An audit reads each result twice, for the gate and for the load, and parses it once. */
export function readResult(call: CallMessage, traits: ToolTraits): ParsedResult {
  const held = readings.get(call);
  if (held?.writes === traits.writes) return held;
  const reading = { ...parse(call, traits), writes: traits.writes };
  readings.set(call, reading);
  return reading;
}

function parse(
  { tool, result, failed }: CallMessage,
  { writes: isWrite, declared }: ToolTraits,
): ParsedResult {
  const text = result ?? '';
  const isOutside =
    !failed && (declared ? declared.untrusted !== undefined : !isWrite && bringsOutsideText(tool));
  const data = failed ? undefined : dataOf(text);
  if (data !== undefined)
    return {
      content: data,
      isData: true,
      untrusted: isOutside ? (declared?.untrusted ?? OPEN_FIELDS) : undefined,
      ownText: '',
    };
  // A list of files or messages has no sentence in it, and a letter has some.
  const lines = text.split('\n');
  const prose = isWrite || failed ? [] : lines.filter(isProse);
  if (isOutside && (declared || prose.length > 0 || !/list|search|find/i.test(tool)))
    return { content: text, untrusted: true, ownText: '' };
  const own = prose.length > 0 ? lines.filter((line) => !isProse(line)) : lines;
  return { content: prose, untrusted: true, ownText: own.join('\n') };
}
