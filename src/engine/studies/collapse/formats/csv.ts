import { at } from '../../../core/random';
import { actionText } from '../../../core/schema/events';
import { foldSteps, spendingOf } from '../../../core/schema/steps';
import { columnsOf, outcomeColumns, spendingColumns, table, type Row } from '../../../io/csv';
import type { Writer } from '../../../run/files';
import { usageOf } from '../../../run/schema/episode';
import type { RunContent } from '../../../run/schema/run';
import { byCell, measured } from '../outcomes';
import { cellOf } from '../overview';
import type { CollapseSummary } from '../schema/episode';
import { shownAccuracies } from '../schema/facts';

const IDENTITY = 'episode arm driver world sc dd seed repeat noise mutation mode';
const EPISODE_COLUMNS = columnsOf(`${IDENTITY} outcome cause success steps max_steps plan_length
  accuracy action_accuracy validity self_check_accuracy staleness false_progress first_divergence
  calls calls_capped calls_repaired calls_unreadable calls_cut input_tokens output_tokens cost_usd
  shown_accuracy`);
const STEP_COLUMNS = columnsOf(`${IDENTITY} step action valid reason labels accuracy action_accuracy
  stale_facts false_progress self_check confidence input_tokens output_tokens cost_usd
  shown_accuracy probe`);
const CELL_COLUMNS = columnsOf(`arm driver sc dd n successes low high not_scored cost_per_success
  retry_inflation`);

function identify(run: RunContent, { id, arm, task, repeat, isPractice }: CollapseSummary): Row {
  const { name, driver } = at(run.arms, arm);
  const { world, sc, dd, seed, noise, mutation, mode } = task;
  // As an arm of its own, practice enters no rate that is worked out from the file.
  return {
    episode: id,
    arm: isPractice ? `${name}, practice` : name,
    driver,
    world,
    sc,
    dd,
    seed,
    repeat,
    noise,
    mutation,
    mode,
  };
}

export const writeEpisodesCsv: Writer<CollapseSummary> = ({ run, summaries }) =>
  table(
    summaries.map((episode) => {
      const { outcome, calls } = episode;
      return {
        ...identify(run, episode),
        ...outcomeColumns(outcome),
        success:
          outcome && outcome.status !== 'not-scored' ? Number(outcome.status === 'success') : null,
        steps: episode.steps,
        max_steps: episode.maxSteps,
        plan_length: episode.planLength,
        accuracy: episode.accuracy,
        action_accuracy: episode.actionAccuracy,
        validity: episode.validity,
        self_check_accuracy: episode.selfCheckAccuracy,
        staleness: episode.staleness,
        false_progress: episode.falseProgress,
        first_divergence: episode.firstDivergence,
        calls: calls.total,
        calls_capped: calls.capped,
        calls_repaired: calls.repaired,
        calls_unreadable: calls.unreadable,
        calls_cut: calls.cut,
        ...spendingColumns(usageOf(episode)),
        shown_accuracy: episode.shownAccuracy,
      };
    }),
    EPISODE_COLUMNS,
  );

export const writeStepsCsv: Writer<CollapseSummary> = ({ run, episodes }) => {
  async function* rows(): AsyncGenerator<Row> {
    for await (const { summary, events } of episodes()) {
      const steps = foldSteps(events);
      const shown = (summary.task.noise ?? 'clean') === 'clean' ? [] : shownAccuracies(steps);
      for (const [step, { act, calls }] of steps.entries()) {
        if (!act) continue;
        const { measures, feedback, claims } = act;
        const spending = spendingOf([...calls, act]);
        yield {
          ...identify(run, summary),
          step,
          action: actionText(act.action),
          valid: feedback.valid,
          reason: feedback.reason,
          labels: measures.labels.join(' '),
          accuracy: measures.accuracy,
          action_accuracy: measures.actionAccuracy,
          stale_facts: measures.staleFacts,
          false_progress: measures.falseProgress,
          self_check: claims?.selfCheck,
          confidence: claims?.confidence,
          ...spendingColumns(spending),
          shown_accuracy: shown[step],
          probe: measures.probe ?? false,
        };
      }
    }
  }
  return table(rows(), STEP_COLUMNS);
};

export const writeCellsCsv: Writer<CollapseSummary> = ({ run, summaries }) =>
  table(
    run.arms.flatMap(({ name: arm, driver }, index) =>
      byCell(measured(summaries).filter((episode) => episode.arm === index))
        .map(cellOf)
        .map(({ notScored, costPerSuccess, retryInflation, ...cell }) => ({
          arm,
          driver,
          ...cell,
          not_scored: notScored,
          cost_per_success: costPerSuccess,
          retry_inflation: retryInflation,
        })),
    ),
    CELL_COLUMNS,
  );
