/** A run's events as they happen. */
import type { Ask } from '../../engine/core/schema/asks';
import { InputError } from '../../engine/core/schema/errors';
import type { EpisodeEvent } from '../../engine/core/schema/events';
import { isFault, isScored } from '../../engine/core/schema/outcome';
import { isActive } from '../../engine/run/schema/status';
import type { RunOverview } from '../../engine/studies/schema/run';
import { nextChange, onChange } from './changes';
import { run as runOf } from './control';
import { queryWorker } from './spawn';

export type RunEvent =
  | (EpisodeEvent & { episode: number })
  | { type: 'ask'; episode: number; ask: Ask }
  | { type: 'status'; status: RunOverview['status']; reason?: string };

const IDLE_MS = 60_000;

/** What an unscored episode ends with will be played again, unlike all that came before. */
function settledCount(events: EpisodeEvent[]): number {
  const last = events.at(-1);
  if (last?.type !== 'end' || isScored(last.outcome)) return events.length;
  const unanswered = events.findIndex((event) => event.type === 'call' && !event.reply);
  return unanswered < 0 ? events.length - 1 : unanswered;
}

/** Tells the listener all that has happened so far and then all that follows, each event once. Gives a function that stops it. */
export async function subscribe(
  id: string,
  listener: (event: RunEvent) => void,
): Promise<() => void> {
  if (typeof listener !== 'function') throw new InputError('listener: Expected a function.');
  await runOf(id);
  /** For each episode, how many events have been told. Infinity once it is scored. */
  const counts = new Map<number, number>();
  const told = new Set<string>();
  let [isOn, isBehind, status] = [true, true, ''];

  function tell(event: RunEvent, once?: string): void {
    if (!isOn || (once && told.has(once))) return;
    if (once) told.add(once);
    try {
      listener(event);
    } catch (error) {
      reportError(error);
    }
  }

  async function catchUp(): Promise<void> {
    // Read first, so that a status is told only after the events that led to it.
    const run = await runOf(id);
    for (const { id: episode, outcome } of await queryWorker.queries.episodes(id)) {
      const count = counts.get(episode) ?? 0;
      if (count === Infinity || !isOn) continue;
      const events = await queryWorker.queries.eventsOfAny(id, episode);
      const settled = settledCount(events);
      for (const event of events.slice(count, settled)) tell({ ...event, episode });
      const last = events.at(-1);
      if (last?.type === 'end' && isFault(last.outcome) && !isActive(run))
        tell({ ...last, episode }, `${episode} ${settled}`);
      counts.set(episode, isScored(outcome) ? Infinity : Math.max(count, settled));
    }
    for (const ask of run.status === 'paused' ? (run.asks ?? []) : [])
      if (!ask.answer) tell({ type: 'ask', episode: ask.episode, ask }, ask.id);
    if (run.status !== status)
      tell({ type: 'status', status: run.status, ...(run.halt && { reason: run.halt.message }) });
    status = run.status;
  }

  const stopWatching = onChange((changed = id) => (isBehind ||= changed === id));
  const stop = (): void => {
    isOn = false;
    stopWatching();
  };
  async function follow(): Promise<void> {
    while (isOn) {
      if (!isBehind) await nextChange(id, IDLE_MS);
      isBehind = false;
      if (isOn) await catchUp();
    }
  }
  // It fails once the run is removed, and there is then no more to tell.
  follow().catch(stop);
  return stop;
}
