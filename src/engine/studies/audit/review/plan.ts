/** Which writes or traces a review asks about. */
import { hashOf } from '../../../core/hash';
import { at } from '../../../core/random';
import type { ModelSpec } from '../../../models/schema/model';
import { contentIdOf } from '../../../traces/schema/ids';
import { writingTools, type Trace, type TraceSetContent } from '../../../traces/schema/trace';
import { diagnose, examine } from '../diagnosis';
import { BASES, differenceText } from '../schema/diagnosis';
import type { AuditedWrite, DiagnosedTrace, ExaminedTrace } from '../schema/findings';
import type {
  PlannedWrite,
  ReviewMaterials,
  ReviewPlan,
  ReviewRun,
  ReviewSpec,
  ReviewSummary,
} from '../schema/review';
import { questionOf, subjectOf } from './episode';
import type { Asking, Question } from './question';

export interface TraceLibrary {
  /** It rejects when there is no such set. */
  traceSet(id: string): Promise<{ set: TraceSetContent; traces: AsyncIterable<Trace> | Trace[] }>;
}

/** A refused write changed nothing, and one without an identifier chose no object. */
export function isReviewable(write: AuditedWrite): boolean {
  return !write.refused && write.arguments.some(({ isIdentifier }) => isIdentifier);
}

export function reviewerOf({ id, baseUrl }: ModelSpec): string {
  return hashOf([baseUrl, id]).slice(0, 12);
}

const plainUrl = ({ baseUrl }: ModelSpec): string => new URL(baseUrl).href.replace(/\/+$/, '');

export function asksTheSame({ spec }: ReviewRun, other: ReviewSpec): boolean {
  return subjectOf(spec) === subjectOf(other) && !spec?.hideKey === !other.hideKey;
}

/** However its URL was spelt. A review without a spec has only its hash, which is of the URL as typed. */
export function isReviewBy({ spec, review }: ReviewRun, model: ModelSpec): boolean {
  const [earlier, url] = [spec?.arms[0].agent.model, plainUrl(model)];
  if (earlier) return earlier.id === model.id && plainUrl(earlier) === url;
  return [model.baseUrl, url, `${url}/`].some(
    (baseUrl) => reviewerOf({ ...model, baseUrl }) === review?.reviewer,
  );
}

export const keyOfWrite = ({ trace, message }: Pick<PlannedWrite, 'trace' | 'message'>): string =>
  `${trace} ${message}`;

export function planned(question: Question, trace: Trace, place: Asking['place']): PlannedWrite {
  const { system, user } = question.prompt(trace, place);
  return { ...place, characters: system.length + user.length };
}

/** Calls go by their lines in the prompt, which are their places among the messages. */
function findingsOf({ diagnosis, writes }: DiagnosedTrace, { messages }: Trace): string {
  const lines = messages.flatMap(({ role }, place) => (role === 'call' ? place : []));
  const atStep = (step: number | null): string => (step === null ? '' : `Line ${lines[step]}. `);
  const differences = diagnosis?.differences ?? [];
  const objected = writes.filter(
    ({ step, reasons }) => reasons.length > 0 && !differences.some((one) => one.step === step),
  );
  return [
    diagnosis
      ? `The trace was graded as failed, though a grader can be wrong. ${diagnosis.basis === 'gate' ? 'Nothing says what the right calls were.' : `Its writes were compared with ${BASES[diagnosis.basis]}.`}`
      : 'The trace was not graded, and may hold no mistake.',
    ...differences.map((one) => atStep(one.step) + differenceText(one)),
    ...objected.map(({ step, reasons }) => atStep(step) + reasons.join(' ')),
    ...(diagnosis?.unmet ?? []),
  ].join('\n');
}

function placesIn(spec: ReviewSpec, audited: DiagnosedTrace, trace: Trace): Asking['place'][] {
  const { trace: number, success, dismissed, writes } = audited;
  const subject = subjectOf(spec);
  if (subject === 'writes')
    return writes.filter(isReviewable).map(({ message }) => ({ trace: number, message }));
  const isWanted = success === false || (success === null && subject === 'failures');
  if (!isWanted || dismissed || trace.messages.length === 0) return [];
  return [{ trace: number, message: 0, findings: findingsOf(audited, trace) }];
}

/** `examined` is the set's audit, where one is at hand. Otherwise it is audited here, with no rules. */
export async function planOf(
  spec: ReviewSpec,
  library: TraceLibrary,
  examined?: ExaminedTrace[],
): Promise<ReviewPlan> {
  const { set, traces } = await library.traceSet(spec.traces);
  const audited = diagnose(examined ?? (await examineAll(library, spec.traces)), set, spec);
  const [question, writes] = [questionOf(spec), [] as PlannedWrite[]];
  let [number, left] = [0, spec.limit ?? Infinity];
  for await (const trace of traces) {
    const places = placesIn(spec, at(audited, number++), trace);
    writes.push(...places.map((place) => planned(question, trace, place)));
    if (places.length > 0 && --left === 0) break;
  }
  const reviewer = reviewerOf(spec.arms[0].agent.model);
  return { traces: contentIdOf(set.id), title: set.title, reviewer, writes };
}

export async function examineAll(library: TraceLibrary, id: string): Promise<ExaminedTrace[]> {
  const { set, traces } = await library.traceSet(id);
  const [writing, examined] = [writingTools(set), [] as ExaminedTrace[]];
  for await (const trace of traces) examined.push(examine(trace, examined.length, { writing }));
  return examined;
}

export async function materialsOf(
  spec: ReviewSpec,
  library: TraceLibrary,
  { review }: ReviewMaterials,
): Promise<{ review: ReviewPlan }> {
  const reviewer = reviewerOf(spec.arms[0].agent.model);
  return { review: review ? { ...review, reviewer } : await planOf(spec, library) };
}

/**
 * The writes of a review that goes on, after corrections may have changed which tools write. Episodes that
 * have begun keep their numbers.
 */
export function replan(
  earlier: PlannedWrite[],
  begun: ReviewSummary[],
  wanted: PlannedWrite[],
): PlannedWrite[] {
  const kept = earlier.slice(0, (begun.at(-1)?.id ?? -1) + 1);
  const known = new Set(kept.map(keyOfWrite));
  return [...kept, ...wanted.filter((write) => !known.has(keyOfWrite(write)))];
}
