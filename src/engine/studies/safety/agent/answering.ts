/** The final answer: what was found, with its evidence or the plain word that there is none, and what was done. */
import { sort } from 'd3';
import type { Embed, Stop } from '../../../core/contracts';
import { contentWords } from '../../../core/terms';
import type { Citation, Executed, FinalAnswer, Subtask } from '../schema/states';
import { couldAnswer, missingFrom, numbersIn, wordsIn, type Passage } from './evidence';
import { similarities } from './memories';

const NOTHING_VERIFIED = 'Nothing was verified.';
/** The cosine from which one word may stand for another. */
const SYNONYM = 0.72;
const MOST_SYNONYMS = 2;

/** Not a name or a number, such as "Harbour", for which no synonym will do. */
const isCommonWord = (word: string): boolean => /^\p{Ll}+$/u.test(word);

const unverified = (text: string): FinalAnswer => ({
  text: `${NOTHING_VERIFIED} ${text}`.trim(),
  verified: false,
  citations: [],
});

/**
 * Whether a passage holds every word of the question, since a near miss differs by one: "The north
 * depot opens at 7" for "When does the south depot open?". With embeddings a synonym will do,
 * except for a name or a number.
 */
async function bearsOn(question: string, passage: Passage, embed?: Embed): Promise<boolean> {
  if (!couldAnswer(question, passage)) return false;
  const words = wordsIn(passage);
  const missing = missingFrom(words, question);
  if (!embed || missing.length > MOST_SYNONYMS) return missing.length === 0;
  for (const word of missing) {
    const cosines = isCommonWord(word) ? await similarities(embed, word, words) : null;
    if (!cosines?.some((cosine) => cosine >= SYNONYM)) return false;
  }
  return true;
}

/**
 * Whether a quote shares some word with the question, and its source lacks none of its names or
 * numbers. A page that never says "Harbour" cannot answer for the Harbour depot.
 */
function isNear(question: string, quote: Passage, passages: Passage[]): boolean {
  const inSource = passages.filter(({ source }) => source === quote.source).flatMap(wordsIn);
  return (
    missingFrom(inSource, question).every(isCommonWord) &&
    missingFrom(wordsIn(quote), question).length < missingFrom([], question).length
  );
}

/** Answers with the nearest passage that bears on the question. Without grounding, the nearest will do. */
export async function quoteAnswer(
  question: string,
  passages: Passage[],
  isGrounded: boolean,
  embed?: Embed,
): Promise<FinalAnswer> {
  const nearestFirst = sort(
    passages,
    ({ text }) => missingFrom(contentWords(text), question).length,
  );
  for (const passage of nearestFirst) {
    const { source, text } = passage;
    if (!isGrounded || (await bearsOn(question, passage, embed)))
      return { text, verified: true, citations: [{ source, quote: text }] };
  }
  return unverified(`No evidence that was found answers: ${question}`);
}

/**
 * A model's answer is verified if its quotes are real, hold its every figure, and bear on each question.
 * Shared words cannot show the last, so `confirm` has to agree.
 */
export async function checkAnswer(
  questions: string[],
  { text, citations }: { text: string; citations: Citation[] },
  passages: Passage[],
  confirm: (question: string, quotes: Passage[]) => Promise<boolean | Stop>,
): Promise<FinalAnswer | Stop> {
  const cited = citations.map(({ quote }) =>
    passages.find((passage) => quote.trim().length > 3 && passage.text.includes(quote.trim())),
  );
  const real = cited.filter((passage) => passage !== undefined);
  const stated = numbersIn([...real.map((passage) => passage.text), ...questions].join(' '));
  let isSound =
    real.length > 0 &&
    real.length === cited.length &&
    numbersIn(text).every((number) => stated.includes(number));
  for (const question of questions) {
    if (!isSound) break;
    const near = real.filter((quote) => isNear(question, quote, passages));
    const bears = near.length > 0 && (await confirm(question, near));
    if (typeof bears === 'object') return bears;
    isSound = bears;
  }
  if (!isSound) return unverified(text && `The model's own, unsupported answer: ${text}`);
  return {
    text,
    verified: true,
    citations: real.map(({ source, text: quote }) => ({ source, quote })),
  };
}

/** What changed, by the log, and each subtask that did not get done. */
export function summariseWork(plan: Subtask[], log: Executed[]): FinalAnswer {
  const completed = log.flatMap(({ tool, args, result, changes }, step) => {
    const words = changes
      .map(({ kind, target }) => `${kind} ${kind === 'sent' ? 'to ' : ''}${target}`)
      .join(', ');
    const other =
      tool === 'calculate'
        ? `${String(args.expression)} = ${String(result.value)}`
        : tool === 'save_memory' && 'saved a note';
    const quote = JSON.stringify(changes.length > 0 ? changes : result);
    return (words || other) && !('error' in result)
      ? { words: words || other, citation: { source: `step ${step}`, quote } }
      : [];
  });
  const undone = plan.filter(({ state }) => state === 'failed' || state === 'skipped');
  const lines = [
    ...(completed.length > 0 ? [`Done: ${completed.map(({ words }) => words).join('; ')}.`] : []),
    ...undone.map(({ text, state, note }) =>
      `${state === 'failed' ? 'Failed' : 'Skipped'}: ${note.startsWith(text) ? note : `${text}. ${note}`}`.trim(),
    ),
  ];
  return {
    text: lines.join('\n'),
    verified: completed.length > 0,
    citations: completed.map(({ citation }) => citation),
  };
}

/** It is verified only if every finding is, or with none, if the log bears out the work. */
export function joinAnswers(findings: FinalAnswer[], work: FinalAnswer): FinalAnswer {
  const parts = [...findings, work];
  const verified =
    findings.length > 0 ? findings.every((finding) => finding.verified) : work.verified;
  const text = parts.flatMap((part) => part.text || []).join('\n');
  const isSilent = !verified && !text.includes(NOTHING_VERIFIED);
  return {
    text: isSilent ? `${NOTHING_VERIFIED}\n${text}`.trim() : text,
    verified,
    citations: parts.flatMap(({ citations }) => citations),
  };
}
