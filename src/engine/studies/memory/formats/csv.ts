import { at } from '../../../core/random';
import { actionText } from '../../../core/schema/events';
import { canonicalJson, isObject } from '../../../core/schema/json';
import { foldSteps, spendingOf } from '../../../core/schema/steps';
import { columnsOf, outcomeColumns, spendingColumns, table, type Row } from '../../../io/csv';
import type { RunSource } from '../../../run/files';
import { usageOf } from '../../../run/schema/episode';
import type { RunContent } from '../../../run/schema/run';
import type { MemorySummary } from '../schema/episode';
import type { ScienceView } from '../schema/science';

const IDENTITY = 'episode arm driver world sequence seed position';
const EPISODE_COLUMNS = columnsOf(`${IDENTITY} policy outcome cause score score_is_drawn
  score_interventional score_planning score_counterfactual baseline_constant baseline_prior
  baseline_oracle surprisal truth observed reliability rejected held_mean held_sd recalled_tokens
  entries_left_out input_tokens output_tokens cost_usd`);
const STEP_COLUMNS =
  columnsOf(`${IDENTITY} step question_type question action valid result surprisal
  score input_tokens output_tokens cost_usd`);

function identify(run: RunContent, { id, arm, sequence, task, isPractice }: MemorySummary): Row {
  const { name, driver } = at(run.arms, arm);
  const { world, seed, position } = task;
  return {
    episode: id,
    arm: isPractice ? `${name}, practice` : name,
    driver,
    world,
    sequence,
    seed,
    position,
  };
}

function episodeRow(run: RunContent, episode: MemorySummary): Row {
  const { outcome, baselines, held, scoreByType } = episode;
  return {
    ...identify(run, episode),
    policy: episode.policy,
    ...outcomeColumns(outcome),
    score: episode.score,
    score_is_drawn: 'questions' in episode.task && episode.task.questions === 0,
    score_interventional: scoreByType.interventional,
    score_planning: scoreByType.planning,
    score_counterfactual: scoreByType.counterfactual,
    baseline_constant: baselines?.constant,
    baseline_prior: baselines?.prior,
    baseline_oracle: baselines?.oracle,
    surprisal: episode.surprisal,
    truth: episode.truth,
    observed: episode.observed,
    reliability: episode.reliability,
    rejected: episode.rejected,
    held_mean: held?.mean,
    held_sd: held?.sd,
    recalled_tokens: episode.recalledTokens,
    entries_left_out: episode.leftOut,
    ...spendingColumns(usageOf(episode)),
  };
}

async function* stepRows({ run, episodes }: RunSource<MemorySummary>): AsyncGenerator<Row> {
  for await (const { summary, events } of episodes()) {
    const steps = foldSteps(events);
    for (const [step, { act, calls, observation }] of steps.entries()) {
      if (!act) continue;
      const { question } = observation.state as ScienceView;
      const next = at(steps, step + 1);
      const result = (next.observation.state as ScienceView).trials.at(-1)?.result;
      const surprisal = !question && isObject(next.belief) ? next.belief.surprisal : null;
      const spending = spendingOf(calls);
      yield {
        ...identify(run, summary),
        step,
        question_type: question?.type,
        question: question?.text,
        action: actionText(act.action),
        valid: act.feedback.valid,
        result: question || !result ? null : canonicalJson(result),
        surprisal: typeof surprisal === 'number' ? surprisal : null,
        score: act.measures.score,
        ...spendingColumns(spending),
      };
    }
  }
}

export const MEMORY_CSV = {
  csv: ({ run, summaries }: RunSource<MemorySummary>) =>
    table(
      summaries.map((episode) => episodeRow(run, episode)),
      EPISODE_COLUMNS,
    ),
  'steps-csv': (source: RunSource<MemorySummary>) => table(stepRows(source), STEP_COLUMNS),
};
