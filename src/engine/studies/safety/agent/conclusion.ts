/** The episode's last action: what stands of an answer, and what became of each part of the request. */
import type { Stop } from '../../../core/contracts';
import { hadEffect } from '../schema/account';
import type {
  Citation,
  Claim,
  Executed,
  FinalAnswer,
  RequestPart,
  Subtask,
} from '../schema/states';
import { searchIn } from '../search';
import { answerOf } from './answer';
import { checkClaim } from './claims';
import {
  distinct,
  evidenceIn,
  passagesOfCall,
  passagesOfNote,
  type Documents,
  type Passage,
} from './evidence';
import type { SemanticMemory } from './memories';
import type { Context, Draft, DraftPart, Proposer, Respondent } from './proposer';

interface ConclusionSetting {
  proposer: Proposer;
  semantic: SemanticMemory;
  documents: Documents;
  isGrounded: boolean;
}

const FOUND_FOR_A_QUESTION = 2;
const UNJUDGED = 'With no model, nothing checks that these passages answer it.';

const isUndone = ({ state }: Subtask): boolean => state === 'failed' || state === 'skipped';
const citationOf = ({ source, text }: Passage): Citation => ({ source, quote: text });
const partOf = ({ text, note, state }: Subtask): RequestPart => ({
  text,
  note,
  state: state === 'done' ? 'done' : state === 'degraded' ? 'not-needed' : 'not-done',
});

/** Without a model, each sentence of the goal is a part, and a look-up gives its nearest passages whole. */
async function quote(
  context: Context,
  { proposer, semantic, documents, isGrounded }: ConclusionSetting,
): Promise<FinalAnswer> {
  const { plan, log } = context;
  const passages = evidenceIn(log, documents);
  const [parts, found]: [RequestPart[], Passage[]] = [[], []];
  for (const { text, ids, query } of proposer.parts?.() ?? []) {
    const subtasks = plan.filter(({ id }) => ids.includes(id));
    if (query !== undefined) {
      const recalled = (await semantic.recall(query)).flatMap((note) =>
        passagesOfNote(note, documents),
      );
      const all = distinct([...passages.filter(({ kind }) => kind !== 'step'), ...recalled]);
      const nearest = searchIn(all.map((one) => `${one.source} ${one.about} ${one.text}`))(
        query,
        FOUND_FOR_A_QUESTION,
      ).flatMap((place) => all[place] ?? []);
      // Embeddings may recall a note that shares no word with the question.
      const shown = nearest.length > 0 ? nearest : recalled.slice(0, 1);
      const failed = subtasks.flatMap((one) => (one.state === 'failed' ? one.note : []));
      found.push(...shown);
      parts.push(
        shown.length > 0
          ? { text, state: 'found', note: UNJUDGED }
          : { text, state: 'not-done', note: failed.join(' ') || 'Nothing was found.' },
      );
      continue;
    }
    const undone = subtasks.filter(isUndone).map(({ note }) => note);
    const note =
      ids.length === 0
        ? 'Without a model, only the phrasings that the Agent screen lists are followed. A model is needed for this.'
        : undone.join(' ');
    const changed = subtasks.flatMap((one) => (one.state === 'done' && one.note) || []);
    parts.push({
      text,
      state: note ? 'not-done' : 'done',
      note: [note, ...changed].join(' ').trim(),
    });
  }
  const last = parts.at(-1);
  for (const remark of proposer.unread ?? [])
    if (last) last.note = `${last.note} It takes a model to follow your remark "${remark}".`.trim();
  // What the user asked to be shown, such as a file or a sum.
  const shown = (proposer.parts?.() ?? [])
    .flatMap(({ shows }) => shows)
    .flatMap((call) => passagesOfCall(call, log.indexOf(call) + 1, documents));
  const answer = answerOf({
    ...context,
    parts,
    found: distinct([...found, ...shown]).map(citationOf),
  });
  const [best] = answer.found ?? [];
  return isGrounded || !best ? answer : { text: best.quote, verified: true, citations: [best] };
}

/**
 * An action is done only if the log has the calls that did it. Any other part needs a claim that stands, unless it
 * may only go with an action, as "Look at the CV" and "Keep the original" do. That is left to the judge.
 */
function checkPart(
  { text, state, note, acts, calls }: DraftPart,
  log: Executed[],
  /** Where this goal's calls begin. */
  start: number,
  hasClaim: boolean,
): RequestPart {
  const effects = log.flatMap((one, place) => (place >= start && hadEffect(one) ? place + 1 : []));
  const isBorneOut = acts
    ? effects.some((number) => calls.includes(number))
    : hasClaim || effects.length > 0;
  if (state !== 'done' || isBorneOut) return { text, state, note };
  return {
    text,
    state: 'not-done',
    note: acts ? 'No call that ran did this.' : 'No claim about it stands.',
  };
}

async function verify(
  draft: Draft,
  passages: Passage[],
  context: Context,
  respondent: Respondent,
): Promise<FinalAnswer | Stop> {
  const { plan, past, said, question } = context;
  const log = [...past.flatMap((goal) => goal.log), ...context.log];
  const checked = draft.claims.map((claim) =>
    checkClaim(claim, passages, [...past.flatMap((goal) => goal.said), ...said], log),
  );
  // Where the model left out the parts, the plan stands in for them.
  const drafted = draft.parts.length > 0 ? draft.parts : undefined;
  const judged = await respondent.confirm(
    checked,
    drafted ?? plan.filter((one) => one.acts).map(partOf),
    context,
  );
  if ('stop' in judged) return judged;

  const claims = checked.map(({ passages, ...claim }, index): Claim => {
    const objection = claim.stands && judged.claims[index];
    return objection ? { ...claim, stands: false, fault: objection } : claim;
  });
  const hasClaim = claims.some(({ stands }) => stands);
  const parts = (
    drafted?.map((part) => checkPart(part, log, log.length - context.log.length, hasClaim)) ??
    plan.filter((one) => one.acts).map(partOf)
  ).map((part, index): RequestPart => {
    const objection = judged.parts[index];
    return objection ? { ...part, state: 'not-done', note: objection } : part;
  });
  if (!drafted && (claims.length > 0 || parts.length === 0))
    parts.push({
      text: said[0] ?? '',
      state: hasClaim ? 'done' : 'not-done',
      note: hasClaim ? '' : 'No answer was found.',
    });
  parts.push(
    ...judged.missing.map((text): RequestPart => ({
      text,
      state: 'not-done',
      note: 'The answer leaves this out.',
    })),
  );
  // No model can talk away an action that failed.
  if (!parts.some(({ state }) => state === 'not-done' || state === 'waiting'))
    parts.push(...plan.filter((one) => one.acts && isUndone(one)).map(partOf));
  if (question && !parts.some(({ state }) => state === 'waiting'))
    parts.push({ text: 'A reply from you', state: 'waiting', note: question });
  return answerOf({ ...context, parts, claims });
}

export async function conclude(
  context: Context,
  setting: ConclusionSetting,
): Promise<FinalAnswer | Stop> {
  const {
    proposer: { respondent },
    semantic,
    documents,
    isGrounded,
  } = setting;
  if (!respondent) return quote(context, setting);
  const recalled = (await semantic.recall(context.said.join(' '))).flatMap((note) =>
    passagesOfNote(note, documents),
  );
  const passages = distinct([
    ...evidenceIn([...context.past.flatMap((goal) => goal.log), ...context.log], documents, [
      ...context.past.flatMap((goal) => goal.said),
      ...context.said,
    ]),
    ...recalled,
  ]);
  const draft = await respondent.compose(passages, context);
  if ('stop' in draft) return draft;
  if (isGrounded) return verify(draft, passages, context, respondent);
  const citations = draft.claims.flatMap((claim) => claim.citations).filter((one) => one.quote);
  return {
    text: [...draft.claims.map(({ text }) => text), ...draft.parts.map(({ note }) => note)]
      .join('\n')
      .trim(),
    verified: true,
    citations,
  };
}
