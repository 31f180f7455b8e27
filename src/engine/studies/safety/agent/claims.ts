/** What code can check of a model's claim: that its quotes are real, and that its figures come from somewhere. */
import { subtotalsOf } from '../sandbox/arithmetic';
import type { Citation, Claim, Executed } from '../schema/states';
import type { Passage } from './evidence';
import { figuresIn, roundingsOf, valuesIn } from './figures';

export interface DraftClaim {
  text: string;
  citations: Citation[];
}

/** A claim that passes has yet to be judged by a model, on its passages. */
export interface CheckedClaim extends Claim {
  passages: Passage[];
}

const SHORTEST_QUOTE = 3;

/** A wrapped line, a curly quote or a space in JSON makes no quote false. */
const squeezed = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\\n|[\s"'“”‘’\\]/g, '');

/** A call's arguments are the model's own words. Only a sum's may be quoted, and their figures count for nothing. */
const quotable = ({ kind, about, text }: Passage): string =>
  kind === 'step' && !about.startsWith('calculate ') ? text : `(${about}) ${text}`;

function passageOf({ source, quote }: Citation, passages: Passage[]): Passage | undefined {
  const pieces = quote
    .split(/…|\.\.\./)
    .map(squeezed)
    .filter(Boolean);
  if (pieces.join('').length < SHORTEST_QUOTE && !pieces.some((piece) => /\d/.test(piece)))
    return undefined;
  const holding = passages.filter((one) =>
    pieces.every((piece) => squeezed(quotable(one)).includes(piece)),
  );
  return holding.find((one) => one.source === source) ?? holding[0];
}

/** The user's own figures, the calculator's, and how many things a list held. */
function givenValues(said: readonly string[], log: Executed[]): string[] {
  const ofCalls = log.flatMap(({ args, result }) => [
    ...(typeof result.value === 'number'
      ? [result.value, ...subtotalsOf(String(args.expression))].flatMap(roundingsOf)
      : []),
    ...Object.values(result).flatMap((value) => (Array.isArray(value) ? String(value.length) : [])),
  ]);
  return [...said.flatMap(valuesIn), ...ofCalls];
}

export function checkClaim(
  { text, citations }: DraftClaim,
  passages: Passage[],
  said: readonly string[],
  log: Executed[],
): CheckedClaim {
  const cited = citations.map((citation) => ({
    ...citation,
    passage: passageOf(citation, passages),
  }));
  const real = cited.flatMap(({ quote, passage }) => (passage ? { passage, quote } : []));
  const known = new Set([
    ...givenValues(said, log),
    ...real.flatMap(({ passage }) =>
      [passage.source, passage.kind === 'step' ? '' : passage.about, passage.text].flatMap(
        valuesIn,
      ),
    ),
  ]);
  const invented = cited.find(({ passage }) => !passage);
  const stray = figuresIn(text).find(({ values }) => !values.some((value) => known.has(value)));
  const fault =
    (invented && `No evidence holds its quote "${invented.quote}".`) ??
    (real.length === 0
      ? 'It cites nothing.'
      : stray && `Neither its sources, the request nor a calculation holds ${stray.written}.`) ??
    '';
  return {
    text,
    stands: fault === '',
    fault,
    citations: real.map(({ passage, quote }) => ({
      source: passage.source,
      quote: passage.text.includes(quote) ? quote : passage.text,
    })),
    passages: real.map(({ passage }) => passage),
  };
}
