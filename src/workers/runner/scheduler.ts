import type { Brake } from '../../engine/core/brake';
import { playEpisode } from '../../engine/core/loop';
import type { Caller } from '../../engine/models/caller';
import type { EpisodeEvent } from '../../engine/schema/events';
import { isFault, isScored, type Outcome } from '../../engine/schema/outcome';
import type { Branch } from '../../engine/schema/run';
import type { Spec } from '../../engine/schema/spec';
import { messageOf } from '../../engine/schema/zod';
import { planSequences, type PlannedEpisode } from '../../engine/studies/collapse/plan';
import { stageEpisode } from '../../engine/studies/collapse/stage';
import type { Recorder } from './recorder';

export interface Schedule {
  run: { spec: Spec; branch?: Branch };
  /** How each episode that was begun earlier stands. */
  outcomes: ReadonlyMap<number, Outcome | null>;
  caller: Caller;
  brake: Brake;
  recorder: Recorder;
}

/** Plays what is left of a run, several sequences at a time, until it is over or the brake is pulled. */
export async function playRun(schedule: Schedule): Promise<void> {
  const { run, outcomes, brake } = schedule;
  const sequences = planSequences(run.spec);

  const lane = async (): Promise<void> => {
    for (let next = sequences.next(); !next.done; next = sequences.next()) {
      for (const planned of next.value) {
        const earlier = outcomes.get(planned.id) ?? null;
        if (brake.halt) return;
        const isSettled = isScored(earlier) || isFault(earlier);
        // An unscored episode holds up the rest of its sequence until it is retried.
        if (!isScored(isSettled ? earlier : await playOne(planned, schedule))) break;
      }
    }
  };
  const halt = (error: unknown): void =>
    brake.pull({ cause: 'error', message: `The run met an unexpected error: ${messageOf(error)}` });
  await Promise.all(Array.from({ length: run.spec.concurrency }, () => lane().catch(halt)));
  await schedule.recorder.flush().catch(halt);
}

/** An episode always plays from its start. The journal answers for the part that was played before. */
async function playOne(
  planned: PlannedEpisode,
  { run, caller, brake, recorder }: Schedule,
): Promise<Outcome> {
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
  const outcome = await playEpisode({ ...setup, checkpoint });
  await recording.finish();
  return outcome;
}
