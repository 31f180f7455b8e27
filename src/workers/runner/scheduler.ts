import type { Consult, Embed } from '../../engine/core/contracts';
import { playEpisode } from '../../engine/core/loop';
import { messageOf } from '../../engine/core/schema/errors';
import type { EpisodeEvent } from '../../engine/core/schema/events';
import { isFault, isScored, type Outcome } from '../../engine/core/schema/outcome';
import type { StopController } from '../../engine/core/stop-controller';
import type { Caller } from '../../engine/models/caller';
import { modelsOf } from '../../engine/models/schema/endpoints';
import type { Phase, Sequence } from '../../engine/run/study';
import { studyOf } from '../../engine/studies';
import type { EpisodeSummary } from '../../engine/studies/schema/episode';
import type { AnyRun } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
import type { Recorder } from './recorder';

export interface Schedule {
  run: AnyRun & { spec: Spec };
  /** Every episode that has begun, by its number. The scheduler keeps it up to date. */
  episodes: Map<number, EpisodeSummary>;
  storedEvents(id: number): Promise<EpisodeEvent[]>;
  overrulesNoGo: boolean;
  caller: Caller;
  consult: Consult;
  embed: Embed;
  stopController: StopController;
  recorder: Recorder;
}

/** Plays what is left of a run, until it is over or it is asked to stop. */
export async function playRun(schedule: Schedule): Promise<void> {
  const { run, episodes, stopController, recorder, overrulesNoGo } = schedule;
  const haltOn = (error: unknown): void =>
    stopController.request({
      cause: 'error',
      message: `The run met an unexpected error: ${messageOf(error)}`,
    });
  // Simulations gain nothing from lanes, and with one an adaptive search repeats exactly.
  const lanes = modelsOf(run.spec).length > 0 ? run.spec.concurrency : 1;

  for (const phase of (await studyOf(run)).phases(run, [...episodes.values()], overrulesNoGo)) {
    await Promise.all(Array.from({ length: lanes }, () => playLane(phase, schedule).catch(haltOn)));
    const objection = phase.review?.([...episodes.values()]);
    if (objection) stopController.request(objection);
  }
  await recorder.flush().catch(haltOn);
}

async function playLane(phase: Phase<EpisodeSummary>, schedule: Schedule): Promise<void> {
  const { episodes, stopController, storedEvents } = schedule;
  const outcomeOf = (id: number): Outcome | null => episodes.get(id)?.outcome ?? null;

  for (let next = phase.sequences.next(); !next.done; next = phase.sequences.next()) {
    const sequence = next.value;
    if (sequence.episodes.every((id) => isScored(outcomeOf(id)))) continue;
    for (const id of sequence.episodes) {
      if (stopController.halt) return;
      if (isScored(outcomeOf(id))) {
        sequence.restore?.(id, await storedEvents(id));
      } else if (!isFault(outcomeOf(id))) {
        const summary = await playOne(sequence, id, schedule);
        episodes.set(id, summary);
        phase.observe?.(summary);
      }
      // An unscored episode holds up the rest of its sequence until it is retried.
      if (!isScored(outcomeOf(id))) break;
    }
  }
}

/** An episode always plays from its start. The journal answers for the part that was played before. */
async function playOne(
  sequence: Sequence<EpisodeSummary>,
  id: number,
  { caller, stopController, recorder, consult, embed }: Schedule,
): Promise<EpisodeSummary> {
  const events: EpisodeEvent[] = [];
  const { setup, summarise } = sequence.prepare(id, {
    modelFor: (model) => caller.modelFor(model, id),
    emit: (event) => events.push(event),
    consult,
    embed,
  });
  const recording = recorder.follow(events, summarise, sequence.isPaid);
  const checkpoint = async (): Promise<Outcome | undefined> => {
    await recording.checkpoint();
    return stopController.interruption();
  };
  await playEpisode({ ...setup, checkpoint });
  return recording.finish();
}
