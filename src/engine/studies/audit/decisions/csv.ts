import { callText } from '../../../core/schema/conversation';
import { columnsOf, outcomeColumns, spendingColumns, table, type Row } from '../../../io/csv';
import type { Writer } from '../../../run/files';
import { usageOf } from '../../../run/schema/episode';
import type { DecisionSummary } from './schema/cases';

const COLUMNS = columnsOf(
  'episode arm case trace trace_name task step logged_tool key verdict calls text reads denials ms cause input_tokens output_tokens cost_usd',
);

/** One row for each arm at each case. */
export const writeDecisionsCsv: Writer<DecisionSummary> = ({ run, summaries }) =>
  table(
    summaries.map((episode): Row => {
      const { id, arm, task, decision, ms, outcome } = episode;
      return {
        episode: id,
        arm: run.arms[arm]?.name,
        case: task.case,
        trace: task.trace,
        trace_name: task.name,
        task: task.cluster,
        step: task.step,
        logged_tool: task.tool,
        key: task.key,
        verdict: decision?.verdict,
        calls: decision?.calls.map(callText).join('\n'),
        text: decision?.text,
        reads: decision?.reads,
        denials: decision?.denials,
        ms,
        cause: outcomeColumns(outcome).cause,
        ...spendingColumns(usageOf(episode)),
      };
    }),
    COLUMNS,
  );
