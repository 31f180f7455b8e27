import { max, sum } from 'd3';
import { at } from '../../../core/random';
import { InputError } from '../../../core/schema/errors';
import type { Halt } from '../../../core/schema/halt';
import { counted } from '../../../core/schema/words';
import { Asker } from '../../../models/asker';
import { NOTHING } from '../../../models/budget';
import { describeModel } from '../../../models/schema/model';
import { NOTHING_TO_BRANCH_FROM } from '../../../run/branch';
import type { Estimate } from '../../../run/schema/report';
import type { PlayableRun } from '../../../run/schema/run';
import type { Phase, Sequence, Study } from '../../../run/study';
import { totalRun, wasScored } from '../../../run/totals';
import { estimateOfCalls, isUnreadable } from '../one-answer';
import type {
  PlannedWrite,
  ReviewMaterials,
  ReviewReport,
  ReviewRun,
  ReviewSpec,
  ReviewSummary,
} from '../schema/review';
import { prepareEpisode, questionOf, subjectOf } from './episode';
import { entriesAfter } from './lessons';
import { keyOfWrite } from './plan';
import { shareOf } from './right-object';

/** So many episodes in a row without a readable reply mean that this model will give none. */
const UNREADABLE_TO_HALT = 10;

const neverReadable = (noun: string): Halt => ({
  cause: 'endpoint',
  message: `The replies about ${counted(UNREADABLE_TO_HALT, noun)} in a row could not be read. Try structured output, or another model.`,
});

/** What asking about these will take, on top of what is spent. Only an episode's first call holds its conversation. */
export function estimateOf(writes: PlannedWrite[], spec: ReviewSpec, spent = NOTHING): Estimate {
  const { size } = questionOf(spec);
  const characters = sum(writes, (write) => write.characters);
  const sizeAt = (end: 'low' | 'high'): { input: number; output: number } => ({
    input: characters * (end === 'high' ? size.calls : 1),
    output: writes.length * size.replyCharacters,
  });
  const calls = { low: writes.length * size.calls, high: writes.length * size.calls };
  return {
    episodes: writes.length,
    ...estimateOfCalls(calls, sizeAt, spec.arms[0].agent.model, spent),
  };
}

export function unanswered(writes: PlannedWrite[], episodes: ReviewSummary[]): PlannedWrite[] {
  const answered = new Set(episodes.filter(wasScored).map(({ task }) => keyOfWrite(task)));
  return writes.filter((write) => !answered.has(keyOfWrite(write)));
}

function phaseOf(
  { spec, review }: PlayableRun<ReviewSpec> & ReviewMaterials,
  stored: ReviewSummary[],
): Phase<ReviewSummary> {
  const [{ model }, question] = [spec.arms[0].agent, questionOf(spec)];
  const places = review?.writes ?? [];
  const played = new Map(stored.map((episode) => [episode.id, episode]));
  const sequenceOf = (episodes: number[]): Sequence<ReviewSummary> => ({
    episodes,
    isPaid: true,
    async prepare(id, { modelFor, loadTrace, emit }) {
      const place = at(places, id);
      const earlier = episodes.flatMap((other) => (other < id && played.get(other)) || []);
      const asking = {
        id,
        place,
        trace: await loadTrace(spec.traces, place.trace),
        entries: entriesAfter(earlier).map(({ entry }) => entry),
        unreadRounds: played.get(id)?.unreadRounds ?? 0,
      };
      return prepareEpisode(question, asking, new Asker({ model }, modelFor(model), emit), emit);
    },
  });
  const ids = [...places.keys()];
  let unreadInARow = 0;
  return {
    sequences: (question.isSequential ? [ids] : ids.map((id) => [id])).map(sequenceOf).values(),
    observe(episode) {
      played.set(episode.id, episode);
      if (wasScored(episode)) unreadInARow = 0;
      if (isUnreadable(episode.outcome) && ++unreadInARow === UNREADABLE_TO_HALT)
        return neverReadable(question.words.noun);
    },
  };
}

export function reportOf(run: ReviewRun, episodes: ReviewSummary[]): ReviewReport {
  const [wrong, unsure] = [shareOf(episodes, 'wrong'), shareOf(episodes, 'unsure').k];
  const { finding, words } = questionOf(run.spec);
  return {
    study: 'review',
    about: subjectOf(run.spec),
    ...totalRun(run, episodes),
    finding: finding(at(run.arms, 0).name, episodes),
    arms: run.arms.map((arm) => ({ ...arm, simulated: false, wrong, unsure })),
    methods: words.methods,
  };
}

export const review: Study<ReviewSpec, ReviewSummary, ReviewMaterials, ReviewReport> = {
  describe(spec, { review: plan }) {
    const [{ name, agent }, { words, promptHash }] = [spec.arms[0], questionOf(spec)];
    return {
      title: `${name} ${words.verb} ${plan?.title}`,
      planned: plan?.writes.length ?? 0,
      arms: [{ name, agent: describeModel(agent.model), driver: 'model' }],
      worldVersion: 1,
      promptHashes: { review: promptHash },
    };
  },
  forecast: (spec, { review: plan }) => ({
    largestCall: () =>
      (max(plan?.writes ?? [], ({ characters }) => characters) ?? 0) +
      questionOf(spec).size.replyCharacters,
    estimate: (episodes, spent) => ({
      ...estimateOf(unanswered(plan?.writes ?? [], episodes), spec, spent),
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
