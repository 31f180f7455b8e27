import type { Brake } from '../../engine/core/brake';
import { playEpisode } from '../../engine/core/loop';
import type { Caller } from '../../engine/models/caller';
import type { EpisodeSummary } from '../../engine/schema/episode';
import type { EpisodeEvent } from '../../engine/schema/events';
import { isFault, isScored, type Outcome } from '../../engine/schema/outcome';
import type { RunContent } from '../../engine/schema/run';
import { modelsOf, type Spec } from '../../engine/schema/spec';
import { messageOf } from '../../engine/schema/zod';
import { phasesOf } from '../../engine/studies/collapse/phases';
import type { Phase, PlannedEpisode } from '../../engine/studies/collapse/plan';
import { stageEpisode } from '../../engine/studies/collapse/stage';
import type { Recorder } from './recorder';

export interface Schedule {
  run: RunContent & { spec: Spec };
  /** Every episode that has begun, by its number. The scheduler keeps it up to date. */
  episodes: Map<number, EpisodeSummary>;
  overrulesNoGo: boolean;
  caller: Caller;
  brake: Brake;
  recorder: Recorder;
}

/** Plays what is left of a run, until it is over or the brake is pulled. */
export async function playRun(schedule: Schedule): Promise<void> {
  const { run, episodes, brake, recorder } = schedule;
  const haltOn = (error: unknown): void =>
    brake.pull({ cause: 'error', message: `The run met an unexpected error: ${messageOf(error)}` });
  // Simulations gain nothing from lanes, and with one an adaptive search repeats exactly.
  const lanes = modelsOf(run.spec).length > 0 ? run.spec.concurrency : 1;

  for (const phase of phasesOf(run.spec, [...episodes.values()], schedule.overrulesNoGo)) {
    await Promise.all(Array.from({ length: lanes }, () => playLane(phase, schedule).catch(haltOn)));
    const objection = phase.review?.([...episodes.values()]);
    if (objection) brake.pull(objection);
  }
  await recorder.flush().catch(haltOn);
}

async function playLane(phase: Phase, schedule: Schedule): Promise<void> {
  const { episodes, brake } = schedule;
  for (let next = phase.sequences.next(); !next.done; next = phase.sequences.next()) {
    for (const planned of next.value) {
      if (brake.halt) return;
      let summary = episodes.get(planned.id);
      if (!summary || !(isScored(summary.outcome) || isFault(summary.outcome))) {
        summary = await playOne(planned, schedule);
        episodes.set(planned.id, summary);
        phase.observe?.(summary);
      }
      // An unscored episode holds up the rest of its sequence until it is retried.
      if (!isScored(summary.outcome)) break;
    }
  }
}

/** An episode always plays from its start. The journal answers for the part that was played before. */
async function playOne(
  planned: PlannedEpisode,
  { run, caller, brake, recorder }: Schedule,
): Promise<EpisodeSummary> {
  const isPaid = run.spec.arms[planned.arm]?.agent.kind === 'llm';
  const events: EpisodeEvent[] = [];
  const { header, setup } = stageEpisode(
    run,
    planned,
    (model) => caller.modelFor(model, planned.id),
    (event) => events.push(event),
  );
  const recording = recorder.follow(header, events, isPaid);
  const checkpoint = async (): Promise<Outcome | undefined> => {
    await recording.checkpoint();
    return brake.interruption();
  };
  await playEpisode({ ...setup, checkpoint });
  return recording.finish();
}
