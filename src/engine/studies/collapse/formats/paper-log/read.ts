import { hashOf } from '../../../../core/hash';
import { InputError } from '../../../../core/schema/errors';
import { sameJson, sorted, type JsonObject } from '../../../../core/schema/json';
import type { Outcome } from '../../../../core/schema/outcome';
import { counted } from '../../../../core/schema/words';
import { check } from '../../../../core/schema/zod';
import type { Reader } from '../../../../io/reader';
import { importedRun, type RunSink } from '../../../../run/files';
import { tokensOf } from '../../../../run/schema/episode';
import { worldId } from '../../schema/task';
import { summarise } from '../../summary';
import { EpisodeIndex } from './episode-index';
import { episodeRecord, stepRecord, type EpisodeRecord, type StepRecord } from './records';
import { taskOf, StepTranscript } from './transcript';

const isStepLine = (record: JsonObject): boolean =>
  'agent_action' in record || 'gold_world_state' in record;
const isEpisodeLine = (record: JsonObject): boolean =>
  'final_success' in record || 'steps_taken' in record;

function outcomeOf(won: boolean, steps: number, maxSteps: number): Outcome {
  return won
    ? { status: 'success' }
    : { status: 'failure', cause: steps < maxSteps ? 'gave-up' : 'out-of-steps' };
}

/** Joins step and episode lines by `run_id`. Only episodes with steps yet to come stay in memory. */
class LogJoiner {
  readonly index = new EpisodeIndex();
  readonly counts = { tokens: 0, withoutSteps: 0, incomplete: 0 };
  private readonly summaries = new Map<string, EpisodeRecord>();
  private readonly open = new Map<string, StepTranscript>();
  /** The actions of each episode that has been handed on, to tell a repeated line from a clash. */
  private readonly closed = new Map<string, string[]>();

  constructor(private readonly sink: RunSink) {}

  get runIds(): string[] {
    return sorted(this.closed.keys());
  }

  addSummary(record: EpisodeRecord): void {
    const earlier = this.summaries.get(record.run_id);
    if (earlier && !sameJson(earlier, record)) {
      throw new InputError(`Episode ${record.run_id} has two lines that differ.`);
    }
    this.summaries.set(record.run_id, record);
  }

  async addStep(record: StepRecord): Promise<void> {
    const { run_id: runId, step } = record;
    const earlier = (this.closed.get(runId) ?? this.open.get(runId)?.actions)?.[step];
    if (earlier === record.agent_action) return;
    if (earlier !== undefined)
      throw new InputError(`Step ${step} of ${runId} has two lines that differ.`);
    if (this.closed.has(runId))
      throw new InputError(`Step ${step} of ${runId} comes after that episode's end.`);

    const transcript = this.open.get(runId) ?? new StepTranscript(record);
    for (const other of [transcript.fields, this.summaries.get(runId) ?? record]) {
      if (!sameJson(taskOf(other), taskOf(record))) {
        throw new InputError(
          `The seed or stress_config differs from that of another line of ${runId}.`,
        );
      }
    }
    this.open.set(runId, transcript);
    transcript.add(record);
    const stated = this.summaries.get(runId)?.steps_taken;
    const played = transcript.actions.length;
    const isOver =
      stated === undefined
        ? transcript.isOver || played >= record.stress_config.T
        : played >= stated;
    if (isOver) await this.close(transcript, true);
  }

  async finish(): Promise<void> {
    for (const transcript of [...this.open.values()]) await this.close(transcript, false);
    for (const [runId, record] of this.summaries) {
      if (!this.closed.has(runId)) await this.closeWithoutSteps(record);
    }
  }

  private async close(transcript: StepTranscript, isWhole: boolean): Promise<void> {
    const { fields, events, actions } = transcript;
    const stated = this.summaries.get(fields.run_id);
    if (transcript.hasGap || (stated && !isWhole)) {
      const sign = transcript.hasGap
        ? 'later steps follow'
        : `its episode line counts ${stated?.steps_taken}`;
      throw new InputError(
        `Episode ${fields.run_id} has no step ${actions.length}, though ${sign}.`,
      );
    }
    const header = this.index.add(fields, transcript.worldId, transcript.planLength);
    const outcome: Outcome = isWhole
      ? outcomeOf(stated?.final_success ?? transcript.isWon, actions.length, header.maxSteps)
      : {
          status: 'not-scored',
          cause: 'incomplete-log',
          detail: 'The log stops before the episode ends.',
        };
    if (!isWhole) this.counts.incomplete++;
    events.push({ type: 'end', outcome });

    const summary = summarise(header, events);
    this.counts.tokens += tokensOf(summary) ?? 0;
    this.open.delete(fields.run_id);
    this.closed.set(fields.run_id, actions);
    await this.sink.episode({ summary, events, journal: [] });
  }

  private async closeWithoutSteps(record: EpisodeRecord): Promise<void> {
    const world = worldId.options.find((id) => record.task_id.includes(id)) ?? null;
    const header = this.index.add(record, world, null);
    const summary = {
      ...summarise(header, []),
      outcome: outcomeOf(record.final_success, record.steps_taken, header.maxSteps),
      steps: record.steps_taken,
      accuracy: record.mean_world_state_accuracy ?? null,
      validity: record.mean_action_validity ?? null,
      selfCheckAccuracy: record.mean_self_check_accuracy ?? null,
      falseProgress: record.false_progress_rate ?? null,
      inputTokens: record.total_input_tokens ?? 0,
      outputTokens: record.total_output_tokens ?? 0,
      costUsd: null,
    };
    this.counts.withoutSteps++;
    this.counts.tokens += tokensOf(summary) ?? 0;
    this.closed.set(record.run_id, []);
    await this.sink.episode({ summary, events: [], journal: [] });
  }
}

export const paperLogReader: Reader<RunSink> = {
  recognises: (first) => isStepLine(first) || isEpisodeLine(first),
  together: true,
  async read(sources, sink) {
    const joiner = new LogJoiner(sink);
    const ordered = sources.toSorted((a, b) => a.name.localeCompare(b.name));
    // Episode lines are read first, wherever they are, because they say when the steps are complete.
    for (const { each } of ordered) {
      await each((record) => {
        if (isEpisodeLine(record)) joiner.addSummary(check(episodeRecord, record));
      }, 'final_success');
    }
    for (const { name, each } of ordered) {
      let lines = 0;
      await each((record) => {
        lines++;
        if (isEpisodeLine(record)) return joiner.addSummary(check(episodeRecord, record));
        return joiner.addStep(check(stepRecord, record));
      });
      sink.note(name, `Read ${counted(lines, 'line')} in the paper's format.`);
    }
    await joiner.finish();

    const { index, counts } = joiner;
    const names = ordered.map(({ name }) => name).join(', ');
    if (counts.withoutSteps > 0) {
      sink.note(
        names,
        `${counted(counts.withoutSteps, 'episode')} came without steps, and can be counted but not replayed. Drop both logs together to get one run.`,
      );
    }
    if (counts.incomplete > 0) {
      sink.note(
        names,
        `${counted(counts.incomplete, 'episode')} stopped before the end, and will not be scored.`,
      );
    }
    const { arms, size: planned } = index;
    const id = `log-${hashOf(joiner.runIds).slice(0, 12)}`;
    const title = `Log of ${[...new Set(arms.map(({ agent }) => agent))].join(', ')}`;
    await sink.run(importedRun({ study: 'collapse', id, title, arms, planned }, counts.tokens));
  },
};
