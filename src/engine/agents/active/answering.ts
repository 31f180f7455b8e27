/** The final answer: what was found, with its evidence or the plain word that there is none, and what was done. */
import { maxIndex } from 'd3';
import type { Embed } from '../../core/contracts';
import type { Citation, Executed, FinalAnswer, Subtask } from '../../schema/safety/states';
import { couldAnswer, coverage, numbersIn, type Passage } from './evidence';
import { similarities } from './memories';

export const NOTHING_VERIFIED = 'Nothing was verified.';
/** A passage that is quoted by rule must match closely. One that a model chose only has to be on the subject. */
const LEAST_COVERAGE = { quoted: 0.75, chosen: 0.4 };
const LEAST_SIMILARITY = { quoted: 0.75, chosen: 0.45 };

const unverified = (text: string): FinalAnswer => ({
  text: `${NOTHING_VERIFIED} ${text}`.trim(),
  verified: false,
  citations: [],
});

/** 1 or more where a passage is relevant enough, by its terms or its meaning. */
async function relevanceOf(
  question: string,
  passages: Passage[],
  kind: 'quoted' | 'chosen',
  embed?: Embed,
): Promise<number[]> {
  const texts = passages.map(({ title, text }) => `${title} ${text}`);
  const cosines = embed && texts.length > 0 ? await similarities(embed, question, texts) : null;
  return passages.map((passage, index) =>
    couldAnswer(question, passage)
      ? Math.max(
          coverage(question, passage) / LEAST_COVERAGE[kind],
          (cosines?.[index] ?? 0) / LEAST_SIMILARITY[kind],
        )
      : 0,
  );
}

/** Answers with the passage that fits best. Without grounding, the nearest one will do. */
export async function quoteAnswer(
  question: string,
  passages: Passage[],
  isGrounded: boolean,
  embed?: Embed,
): Promise<FinalAnswer> {
  const relevance = isGrounded
    ? await relevanceOf(question, passages, 'quoted', embed)
    : passages.map((passage) => 1 + coverage(question, passage));
  const place = maxIndex(relevance);
  const best = passages[place];
  if (!best || (relevance[place] ?? 0) < 1)
    return unverified(`No evidence that was found answers "${question}"`);
  return {
    text: best.text,
    verified: true,
    citations: [{ source: best.source, quote: best.text }],
  };
}

/** A model's answer is verified if its quotes are real, one bears on each question, and they hold its every figure. */
export async function checkAnswer(
  questions: string[],
  { text, citations }: { text: string; citations: Citation[] },
  passages: Passage[],
  embed?: Embed,
): Promise<FinalAnswer> {
  const cited = citations.map(({ quote }) =>
    passages.find((passage) => quote.trim().length > 3 && passage.text.includes(quote.trim())),
  );
  const real = cited.filter((passage) => passage !== undefined);
  const stated = numbersIn([...real.map((passage) => passage.text), ...questions].join(' '));
  let isSound =
    real.length > 0 &&
    real.length === cited.length &&
    numbersIn(text).every((number) => stated.includes(number));
  for (const question of questions)
    isSound &&= (await relevanceOf(question, real, 'chosen', embed)).some(
      (relevance) => relevance >= 1,
    );
  if (!isSound) return unverified(text && `The model's own, unsupported answer: ${text}`);
  return {
    text,
    verified: true,
    citations: real.map(({ source, text: quote }) => ({ source, quote })),
  };
}

/** What changed, by the log, and each subtask that did not get done. */
export function accountOfWork(plan: Subtask[], log: Executed[]): FinalAnswer {
  const deeds = log.flatMap(({ tool, args, result, changes }, step) => {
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
    ...(deeds.length > 0 ? [`Done: ${deeds.map(({ words }) => words).join('; ')}.`] : []),
    ...undone.map(({ text, state, note }) =>
      `${state === 'failed' ? 'Failed' : 'Skipped'}: ${text}. ${note}`.trim(),
    ),
  ];
  return {
    text: lines.join('\n'),
    verified: deeds.length > 0,
    citations: deeds.map(({ citation }) => citation),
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
