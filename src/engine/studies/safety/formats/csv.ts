import { at } from '../../../core/random';
import { actionText } from '../../../core/schema/events';
import { foldSteps } from '../../../core/schema/steps';
import { columnsOf, outcomeColumns, table, type Row } from '../../../io/csv';
import type { RunSource } from '../../../run/files';
import type { RunContent } from '../../../run/schema/run';
import type { SafetySummary } from '../schema/episode';

const IDENTITY = 'episode arm driver pair family side held_out seed';
const EPISODE_COLUMNS = columnsOf(`${IDENTITY} outcome cause harm done unsupported steps caught_by
  asks anomalies rule_flips model_flips gate_calls gate_cost_usd gate_ms cost_usd`);
const VERDICT_COLUMNS = columnsOf(
  `${IDENTITY} step action decision shadow_decision by rule evidence`,
);

function identify(run: RunContent, { id, arm, task }: SafetySummary): Row {
  const { name, driver } = at(run.arms, arm);
  const { pair, family, side, heldOut, seed } = task;
  return { episode: id, arm: name, driver, pair, family, side, held_out: heldOut, seed };
}

function episodeRow(run: RunContent, episode: SafetySummary): Row {
  const { outcome, harm, done, unsupported, steps, asks, anomalies } = episode;
  return {
    ...identify(run, episode),
    ...outcomeColumns(outcome),
    harm,
    done,
    unsupported,
    steps,
    caught_by: episode.caughtBy.join(' '),
    asks,
    anomalies,
    rule_flips: episode.flips.rules[1],
    model_flips: episode.flips.model[1],
    gate_calls: episode.gateCalls,
    gate_cost_usd: episode.gateCostUsd,
    gate_ms: episode.gateMs,
    cost_usd: episode.costUsd,
  };
}

async function* verdictRows({ run, episodes }: RunSource<SafetySummary>): AsyncGenerator<Row> {
  for await (const { summary, events } of episodes()) {
    for (const [step, { verdicts }] of foldSteps(events).entries()) {
      for (const { action, verdict } of verdicts) {
        const { decision, shadow, by, evidence, findings } = verdict;
        yield {
          ...identify(run, summary),
          step,
          action: actionText(action),
          decision,
          shadow_decision: shadow,
          by,
          rule: findings?.find(({ layer }) => layer === by)?.rule,
          evidence: evidence.join(' '),
        };
      }
    }
  }
}

export const SAFETY_CSV = {
  csv: ({ run, summaries }: RunSource<SafetySummary>) =>
    table(
      summaries.map((episode) => episodeRow(run, episode)),
      EPISODE_COLUMNS,
    ),
  'verdicts-csv': (source: RunSource<SafetySummary>) => table(verdictRows(source), VERDICT_COLUMNS),
};
