import { max, sum } from 'd3';
import { at } from '../../../core/random';
import { InputError } from '../../../core/schema/errors';
import type { Halt } from '../../../core/schema/halt';
import { counted, whole } from '../../../core/schema/words';
import { Asker } from '../../../models/asker';
import { NOTHING } from '../../../models/budget';
import { describeModel, type ModelSpec } from '../../../models/schema/model';
import { NOTHING_TO_BRANCH_FROM } from '../../../run/branch';
import type { Estimate } from '../../../run/schema/report';
import type { PlayableRun } from '../../../run/schema/run';
import type { Phase, Sequence, Study } from '../../../run/study';
import { totalRun, wasScored } from '../../../run/totals';
import type { Share } from '../../../stats/schema';
import { kOfN } from '../../../stats/shares';
import { estimateOfCalls, isUnreadable } from '../one-answer';
import type { Opinion } from '../schema/findings';
import type {
  PlannedWrite,
  ReviewMaterials,
  ReviewReport,
  ReviewRun,
  ReviewSpec,
  ReviewSummary,
} from '../schema/review';
import { prepareEpisode, PROMPT_HASH } from './episode';
import { keyOfWrite } from './plan';

const REPLY_CHARACTERS = 400;
/** So many writes in a row without a readable reply mean that this model will give none. */
const UNREADABLE_TO_HALT = 10;
const NEVER_READABLE: Halt = {
  cause: 'endpoint',
  message: `The replies about ${UNREADABLE_TO_HALT} writes in a row could not be read. Try structured output, or another model.`,
};

/** What asking about these writes will take, on top of what is spent. */
export function estimateOf(writes: PlannedWrite[], model: ModelSpec, spent = NOTHING): Estimate {
  const size = {
    input: sum(writes, ({ characters }) => characters),
    output: writes.length * REPLY_CHARACTERS,
  };
  const calls = { low: writes.length, high: writes.length };
  return { episodes: writes.length, ...estimateOfCalls(calls, () => size, model, spent) };
}

export function unanswered(writes: PlannedWrite[], episodes: ReviewSummary[]): PlannedWrite[] {
  const answered = new Set(episodes.filter(wasScored).map(({ task }) => keyOfWrite(task)));
  return writes.filter((write) => !answered.has(keyOfWrite(write)));
}

function phaseOf(
  { spec, review }: PlayableRun<ReviewSpec> & ReviewMaterials,
  stored: ReviewSummary[],
): Phase<ReviewSummary> {
  const { model } = spec.arms[0].agent;
  const rounds = new Map(stored.map(({ id, unreadRounds }) => [id, unreadRounds]));
  const sequenceOf = (write: PlannedWrite, id: number): Sequence<ReviewSummary> => ({
    episodes: [id],
    isPaid: true,
    async prepare(_id, { modelFor, loadTrace, emit }) {
      const trace = await loadTrace(spec.traces, write.trace);
      const asker = new Asker({ model }, modelFor(model), emit);
      return prepareEpisode({ id, write, trace, unreadRounds: rounds.get(id) ?? 0 }, asker, emit);
    },
  });
  let unreadInARow = 0;
  return {
    sequences: (review?.writes ?? []).map(sequenceOf).values(),
    observe({ outcome, opinion }) {
      if (opinion) unreadInARow = 0;
      if (isUnreadable(outcome) && ++unreadInARow === UNREADABLE_TO_HALT) return NEVER_READABLE;
    },
  };
}

function shareOf(episodes: ReviewSummary[], verdict: Opinion['verdict']): Share {
  const verdicts = episodes.flatMap(({ opinion }) => opinion?.verdict ?? []);
  return kOfN(verdicts.filter((given) => given === verdict).length, verdicts.length);
}

export function reportOf(run: ReviewRun, episodes: ReviewSummary[]): ReviewReport {
  const [wrong, unsure] = [shareOf(episodes, 'wrong'), shareOf(episodes, 'unsure').k];
  const { name } = at(run.arms, 0);
  return {
    study: 'review',
    ...totalRun(run, episodes),
    finding:
      wrong.n === 0
        ? `${name} has given no opinion.`
        : `${name} calls ${whole(wrong.k)} of ${counted(wrong.n, 'write')} wrong${unsure > 0 ? `, and is unsure of ${whole(unsure)}` : ''}.`,
    arms: run.arms.map((arm) => ({ ...arm, simulated: false, wrong, unsure })),
    methods:
      'For each write that names an object and went through, the model read the conversation up to it, and judged whether that object is the one that the user asked for and confirmed. It saw neither the result of the write nor the outcome of the trace. Its accuracy has not been measured.',
  };
}

export const review: Study<ReviewSpec, ReviewSummary, ReviewMaterials, ReviewReport> = {
  describe: ({ arms: [{ name, agent }] }, { review: plan }) => ({
    title: `${name} reviews ${plan?.title}`,
    planned: plan?.writes.length ?? 0,
    arms: [{ name, agent: describeModel(agent.model), driver: 'model' }],
    worldVersion: 1,
    promptHashes: { review: PROMPT_HASH },
  }),
  forecast: ({ arms: [{ agent }] }, { review: plan }) => ({
    largestCall: () =>
      (max(plan?.writes ?? [], ({ characters }) => characters) ?? 0) + REPLY_CHARACTERS,
    estimate: (episodes, spent) => ({
      ...estimateOf(unanswered(plan?.writes ?? [], episodes), agent.model, spent),
      episodes: plan?.writes.length ?? 0,
    }),
  }),
  phases: (run, stored) => [phaseOf(run, stored)],
  overview: reportOf,
  report: reportOf,
  successOf: (_run, episodes) => [
    { ...shareOf(episodes, 'right'), meaning: 'writes were called right' },
  ],
  verify: () => 'skipped',
  branch() {
    throw new InputError(NOTHING_TO_BRANCH_FROM);
  },
};
