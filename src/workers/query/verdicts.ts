/** The searchable record of a run's verdicts, and the asks that await a person. */
import { personsAnswer, type Ask } from '../../engine/core/schema/asks';
import { InputError } from '../../engine/core/schema/errors';
import { actionText, type Action } from '../../engine/core/schema/events';
import { foldSteps } from '../../engine/core/schema/steps';
import type { Decision, Verdict } from '../../engine/core/schema/verdict';
import { check } from '../../engine/core/schema/zod';
import { isActive } from '../../engine/run/schema/status';
import { resolve } from '../../engine/studies/safety/sandbox/resolve';
import { TOOLS } from '../../engine/studies/safety/schema/tools';
import type { Run } from '../../engine/studies/schema/run';
import { atomically, episodeStoreOf, getRun, updateRun } from '../../store/runs';
import { latest } from './latest';

export interface VerdictRow {
  episode: number;
  arm: number;
  step: number;
  title: string;
  action: Action;
  verdict: Verdict;
}

export interface VerdictFilter {
  text?: string;
  decision?: Decision;
  arm?: number;
}

type SearchableRow = VerdictRow & { words: string };

/** The record that was last searched, for as long as its run stands still. Searches share its reading. */
const searched = latest<SearchableRow[]>();

async function recordOf(id: string): Promise<SearchableRow[]> {
  const run = await getRun(id);
  const read = (): Promise<SearchableRow[]> => readRecord(run);
  return isActive(run) ? read() : searched(`${run.shelf} ${run.status} ${run.activeMs}`, read);
}

async function readRecord(run: Run): Promise<SearchableRow[]> {
  const rows: SearchableRow[] = [];
  for await (const { summary, events } of episodeStoreOf(run).episodes()) {
    const title = 'title' in summary.task ? summary.task.title : '';
    foldSteps(events).forEach(({ verdicts }, step) => {
      for (const { action, verdict } of verdicts) {
        const words = [title, actionText(action), verdict.by, ...verdict.evidence]
          .join(' ')
          .toLowerCase();
        rows.push({ episode: summary.id, arm: summary.arm, step, title, action, verdict, words });
      }
    });
  }
  return rows;
}

export async function verdicts(
  id: string,
  { text = '', decision, arm }: VerdictFilter,
  offset: number,
  size: number,
): Promise<{ total: number; rows: VerdictRow[] }> {
  const terms = text.toLowerCase().split(/\s+/);
  const matches = (await recordOf(id)).filter(
    (row) =>
      row.arm === (arm ?? row.arm) &&
      (!decision || (row.verdict.shadow ?? row.verdict.decision) === decision) &&
      terms.every((term) => row.words.includes(term)),
  );
  return {
    total: matches.length,
    rows: matches.slice(offset, offset + size).map(({ words, ...row }) => row),
  };
}

export async function pending(id: string): Promise<Ask[]> {
  const { asks = [], status } = await getRun(id);
  return status === 'paused' ? asks.filter(({ answer }) => !answer) : [];
}

/** Stores the answer before anything uses it. An ask is answered once. */
export function recordAnswer(id: string, askId: string, input: unknown): Promise<void> {
  return atomically(async () => {
    const answer = check(personsAnswer, input);
    const ask = (await pending(id)).find((other) => other.id === askId);
    if (!ask) throw new InputError(`ask: Nothing named "${askId}" awaits an answer.`);
    if (answer.decision === 'edit' && ask.kind !== 'approval')
      throw new InputError('decision: Only a call that awaits approval can be edited.');
    const edited =
      ask.call && answer.args && resolve({ tool: ask.call.tool, args: answer.args }, TOOLS);
    if (typeof edited === 'string') throw new InputError(`args: ${edited}`);
    const { asks = [] } = await getRun(id);
    await updateRun(id, {
      asks: asks.map((other) => (other.id === askId ? { ...other, answer } : other)),
    });
  });
}
