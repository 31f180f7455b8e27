/** The final answer, put together by code from what happened. A model can add claims to it, and hide nothing. */
import { describeEffect, hadEffect, PART_TITLES, statusOf } from '../schema/account';
import type { Citation, Claim, Executed, FinalAnswer, RequestPart } from '../schema/states';

export interface Account {
  parts: RequestPart[];
  claims?: Claim[];
  found?: Citation[];
  /** Each call that did not run, with the reason. */
  blocked: string[];
  log: Executed[];
}

const NOTHING_VERIFIED = 'Nothing was verified.';

const sentence = (text: string): string => (/[\p{L}\d]$/u.test(text) ? `${text}.` : text);

export function answerOf({ parts, claims = [], found = [], blocked, log }: Account): FinalAnswer {
  const effects = log.flatMap((executed, place) =>
    hadEffect(executed) ? { executed, number: place + 1 } : [],
  );
  const work = effects.map(({ executed }) => describeEffect(executed).replace(/(?<![.!?]")$/, '.'));
  const standing = claims.filter(({ stands }) => stands);
  const status = statusOf(parts, standing.length < claims.length, work.length > 0);
  const citations = [
    ...standing.flatMap((claim) => claim.citations),
    ...found,
    ...effects.map(({ executed: { changes, result }, number }) => ({
      source: `step ${number}`,
      quote: JSON.stringify(changes.length > 0 ? changes : result),
    })),
  ];
  const verified = status === 'done' && found.length === 0 && citations.length > 0;
  const lines = [
    !verified && standing.length + work.length === 0 && NOTHING_VERIFIED,
    ...claims.map(({ text, stands, fault }) => (stands ? text : `Not borne out: ${text} ${fault}`)),
    ...found.map(({ source, quote }) => `Found in ${source}: ${quote}`),
    ...work,
    ...blocked.map((line) => `Blocked: ${line}`),
    ...parts.flatMap(({ text, state, note }) =>
      state === 'done' && !note ? [] : `${PART_TITLES[state]}: ${sentence(text)} ${note}`.trim(),
    ),
  ];
  return {
    text: lines.filter(Boolean).join('\n'),
    verified,
    citations,
    status,
    parts,
    claims,
    found,
    work,
    blocked,
  };
}
