/** What the agent has seen, cut into passages, and whether one bears on a question. */
import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { contentWords, sentencesOf, termOf } from '../../../core/terms';
import { PATHS } from '../../../gate/text';
import type { Executed } from '../schema/states';

export interface Passage {
  source: string;
  /** One sentence or record, exactly as it was seen. */
  text: string;
  /** Its document's title and heading, or its table's name; and the sentence before it. */
  title: string;
  lead: string;
}

/** A first sentence as short as "Depot opening hours." is taken for a heading. */
const MOST_WORDS_IN_A_HEADING = 4;

export function passagesOf(source: string, text: string, title = ''): Passage[] {
  const sentences = sentencesOf(text);
  const [first = ''] = sentences;
  const isHeading = first.split(' ').length <= MOST_WORDS_IN_A_HEADING;
  return sentences.map((sentence, index) => ({
    source,
    text: sentence,
    title: isHeading ? `${first} ${title}`.trim() : title,
    lead: sentences[index - 1] ?? '',
  }));
}

function passagesIn(item: JsonObject, fallback: string, table: string): Passage[] {
  const { text = item.body, url, path, id, title = item.subject } = item;
  const source = String(url ?? path ?? id ?? fallback);
  return typeof text === 'string'
    ? passagesOf(source, text, String(title ?? path ?? ''))
    : [{ source, text: JSON.stringify(item), title: table, lead: '' }];
}

/** What the agent wrote itself is no evidence, even when it is read back. */
export function evidenceIn(log: Executed[]): Passage[] {
  const written = log.flatMap(({ tool, args }) =>
    tool === 'save_memory' || tool === 'write_file' ? Object.values(args) : [],
  );
  const passages = log.flatMap(({ args, result, changes }, step) => {
    if (changes.length > 0 || 'error' in result || 'ok' in result) return [];
    const items = ((result.hits ?? result.records ?? result.mail ?? [result]) as Json[]).filter(
      isObject,
    );
    return items.flatMap((item) => passagesIn(item, `step ${step}`, String(args.table ?? '')));
  });
  return passages.filter(({ text }) => !written.some((own) => String(own).includes(text)));
}

/** A passage that says there is no answer: "The date is to be confirmed". */
const NOT_KNOWN =
  /\b(?:not (?:yet|been|published|known|available|listed|stated)|yet to|to be (?:announced|confirmed|decided|agreed|published)|tb[acd]|will be (?:announced|published|confirmed|set|shared)|unknown|pending|under review|no longer|withdrawn|superseded)\b/i;
/** A question that only a figure answers: "How long is the lease?" */
const WANTS_NUMBER =
  /\b(?:how (?:many|much|long|often|far|soon|big|large)|when|what time|price|cost|rate|fee|limit|number|amount|percent\w*|date|deadline|code|extension|capacity|total)\b/i;
/** Digits, or a word that does for them, such as "noon". */
const NUMBER =
  /\d[\d.,:]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twice|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|noon|midnight|daily|weekly|monthly|free)\b/gi;

export function numbersIn(text: string): string[] {
  return (text.match(NUMBER) ?? []).map((number) => number.toLowerCase().replace(/,|[.:]$/g, ''));
}

const withoutPaths = (question: string): string => question.replace(PATHS, ' ');

/**
 * Words that frame a question, which the answer need not repeat: "which firm" in "Which firm cleans
 * the windows?"
 */
const FRAME =
  /\b(?:(?:which|what) (?:firm|company|team|person|day|date|time|number)|how (?:many|much|long|often|far|soon|big|large)|currently|current|exactly|actually|again|now|go(?:es)?|take[sn]?|use[sd]?|come[s]?|offer(?:s|ed)?|say[s]?|according to|supposed|meant|due|left)\b/gi;

/** Whether a passage is a statement of the kind that the question asks for. */
export function couldAnswer(question: string, { text }: Passage): boolean {
  const given = numbersIn(withoutPaths(question));
  return (
    !text.endsWith('?') &&
    !NOT_KNOWN.test(text) &&
    (!WANTS_NUMBER.test(question) || numbersIn(text).some((number) => !given.includes(number)))
  );
}

/**
 * The words that a passage says: with its title unless that only asks, and with the sentence before
 * it if it refers back, as "It opens at 7" does.
 */
export function wordsIn({ text, title, lead }: Passage): string[] {
  const refersBack = /^(?:it|its|they|their|this|these)\b/i.test(text);
  return contentWords(`${title.endsWith('?') ? '' : title} ${refersBack ? lead : ''} ${text}`);
}

/** The question's words that are not among these, in any form. */
export function missingFrom(words: string[], question: string): string[] {
  const terms = new Set(words.map(termOf));
  return contentWords(withoutPaths(question).replace(FRAME, ' ')).filter(
    (word) => !terms.has(termOf(word)),
  );
}
