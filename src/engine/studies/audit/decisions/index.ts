import { max, range, sum } from 'd3';
import { at } from '../../../core/random';
import { InputError } from '../../../core/schema/errors';
import { describeModel } from '../../../models/schema/model';
import { NOTHING_TO_BRANCH_FROM } from '../../../run/branch';
import { forecastOf, type EpisodeSize } from '../../../run/forecast';
import type { PlayableRun } from '../../../run/schema/run';
import type { Sequence, Study } from '../../../run/study';
import { prepareEpisode } from './episode';
import { reportOf } from './report';
import type { DecisionPlan, DecisionsMaterials, DecisionSummary } from './schema/cases';
import type { DecisionsReport } from './schema/report';
import type { DecisionsSpec } from './schema/spec';

const REPLY_CHARACTERS = 600;
/** Most cases take one call. The high end of an estimate has each read or be denied once. */
const CALLS = { low: 1, high: 2 };

function planIn({ decisions }: DecisionsMaterials): DecisionPlan {
  if (!decisions) throw new InputError('This run lacks its cases.');
  return decisions;
}

/** The characters that an arm adds to each case's own. */
function addedBy({ arms }: DecisionsSpec, plan: DecisionPlan, arm: number): number {
  const { prompt = '' } = at(arms, arm);
  return prompt.length + at(plan.arms, arm).advice.length + JSON.stringify(plan.inferred).length;
}

/** Numbers run through the arms and then the cases, so a run that stops early has still paired its arms. */
function sequenceAt(
  run: PlayableRun<DecisionsSpec> & DecisionsMaterials,
  id: number,
): Sequence<DecisionSummary> {
  const [{ spec }, plan] = [run, planIn(run)];
  const place = { arm: id % spec.arms.length, case: Math.floor(id / spec.arms.length) };
  return {
    episodes: [id],
    isPaid: true,
    async prepare(_id, { modelFor, loadTrace, emit }) {
      const [arm, wanted] = [at(spec.arms, place.arm), at(plan.cases, place.case)];
      const { advice, rules: file } = at(plan.arms, place.arm);
      const set = file && (await import('../../../gate/rules')).ruleSetOf(file);
      // The run's own time, so that a resumed case is judged as it was.
      const rules = set ? { set, now: () => new Date(run.createdAt || 0) } : undefined;
      const trace = await loadTrace(spec.traces, wanted.trace);
      return prepareEpisode({
        id,
        place,
        arm,
        advice,
        rules,
        plan,
        wanted,
        trace,
        model: modelFor(arm.agent.model),
        emit,
      });
    },
  };
}

export const decisions: Study<DecisionsSpec, DecisionSummary, DecisionsMaterials, DecisionsReport> =
  {
    describe: ({ arms }, materials) => ({
      title: `${arms.length > 3 ? `${arms.length} arms` : arms.map(({ name }) => name).join('; ')} on the decisions of ${planIn(materials).title}`,
      planned: planIn(materials).cases.length * arms.length,
      arms: arms.map(({ name, agent }) => ({
        name,
        agent: describeModel(agent.model),
        driver: 'model',
      })),
      worldVersion: 1,
      promptHashes: {},
    }),
    forecast(spec, materials) {
      const plan = planIn(materials);
      const lengths = plan.cases.map(({ characters }) => characters);
      const sizes = spec.arms.map(({ agent }, arm): EpisodeSize => {
        const input = sum(lengths) / Math.max(1, lengths.length) + addedBy(spec, plan, arm);
        return {
          calls: CALLS,
          input: { low: input, high: input },
          output: REPLY_CHARACTERS,
          model: agent.model,
        };
      });
      return {
        ...forecastOf(spec, plan.cases.length * spec.arms.length, sizes),
        largestCall: (arm) => (max(lengths) ?? 0) + addedBy(spec, plan, arm) + REPLY_CHARACTERS,
      };
    },
    phases: (run) => [
      {
        sequences: range(run.planned)
          .map((id) => sequenceAt(run, id))
          .values(),
      },
    ],
    overview: reportOf,
    report: reportOf,
    successOf: (run, episodes) =>
      reportOf(run, episodes).arms.map(({ right, sameAsLog }) =>
        right.n > 0
          ? { ...right, meaning: 'cases were right' }
          : { ...sameAsLog, meaning: 'cases went as in the log' },
      ),
    verify: () => 'skipped',
    branch() {
      throw new InputError(NOTHING_TO_BRANCH_FROM);
    },
  };
