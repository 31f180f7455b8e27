import { playEpisode } from '../core/loop';
import { messageOf } from '../core/schema/errors';
import type { EpisodeEvent } from '../core/schema/events';
import { isFault, isScored, type Outcome } from '../core/schema/outcome';
import { StopController } from '../core/stop-controller';
import { modelsOf } from '../models/schema/endpoints';
import { Recorder } from './recorder';
import type { CommonSummary } from './schema/episode';
import type { PlayableRun } from './schema/run';
import type { EpisodeContext, Phase, Sequence, Study } from './study';

export interface Schedule {
  study: Study;
  run: PlayableRun;
  /** Every episode that has begun, by its number. The scheduler keeps it up to date. */
  episodes: Map<number, CommonSummary>;
  storedEvents(id: number): Promise<EpisodeEvent[]>;
  overrulesNoGo: boolean;
  contextFor(episode: number): Omit<EpisodeContext, 'emit'>;
  stopController: StopController;
  recorder: Recorder;
}

/** Plays what is left of a run, until it is over or it is asked to stop. */
export async function playRun(schedule: Schedule): Promise<void> {
  const { study, run, episodes, stopController, recorder, overrulesNoGo } = schedule;
  const haltOn = (error: unknown): void =>
    stopController.request({
      cause: 'error',
      message: `The run met an unexpected error: ${messageOf(error)}`,
    });
  // Simulations gain nothing from lanes, and with one an adaptive search repeats exactly.
  const lanes = modelsOf(run.spec).length > 0 ? run.spec.concurrency : 1;

  for (const phase of study.phases(run, [...episodes.values()], overrulesNoGo)) {
    await Promise.all(Array.from({ length: lanes }, () => playLane(phase, schedule).catch(haltOn)));
    const objection = phase.review?.([...episodes.values()]);
    if (objection) stopController.request(objection);
  }
  await recorder.flush().catch(haltOn);
}

async function playLane(phase: Phase, schedule: Schedule): Promise<void> {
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
        const objection = phase.observe?.(summary);
        if (objection) stopController.request(objection);
      }
      // An unscored episode holds up the rest of its sequence until it is retried.
      if (!isScored(outcomeOf(id))) break;
    }
  }
}

/** An episode always plays from its start. The journal answers for the part that was played before. */
async function playOne(
  sequence: Sequence,
  id: number,
  { contextFor, stopController, recorder }: Schedule,
): Promise<CommonSummary> {
  const events: EpisodeEvent[] = [];
  const { setup, summarise } = await sequence.prepare(id, {
    ...contextFor(id),
    emit: (event) => events.push(event),
  });
  const recording = recorder.follow(events, summarise, sequence.isPaid);
  const checkpoint = async (): Promise<Outcome | undefined> => {
    await recording.checkpoint();
    return stopController.interruption();
  };
  await playEpisode({ ...setup, checkpoint });
  return recording.finish();
}
