/**
 * Sees to it that every run marked as running has a runner. Each tab waits on the locks of such
 * runs. A lock that comes free while its run is still marked means a closed tab or a crashed worker.
 */
import { messageOf } from '../../engine/core/schema/errors';
import type { Halt } from '../../engine/core/schema/halt';
import type { Keys } from '../../engine/models/schema/model';
import type { Resumption } from '../../engine/run/schema/run';
import { INTERRUPTED, isActive } from '../../engine/run/schema/status';
import type { RunOverview } from '../../engine/studies/schema/run';
import { lockOf } from '../protocol';
import { channel, notifyEverywhere, notifyHere, onChange } from './changes';
import { keysFor } from './keyring';
import { queryWorker, spawnRunner } from './spawn';

const MAX_TAKEOVERS_WITHOUT_PROGRESS = 3;
/** How long a tab without the key leaves a run for a tab that may have it. */
const COURTESY_MS = 1000;

const watched = new Set<string>();
/** Halts that runners could not store. */
const stuck = new Map<string, Halt>();

export function isStuck(id: string): boolean {
  return stuck.has(id);
}

/** The run as it really stands. */
export function withLiveStatus(run: RunOverview): RunOverview {
  const halt = stuck.get(run.id);
  return halt && isActive(run)
    ? { ...run, status: halt.cause === 'cancelled' ? 'cancelled' : 'paused', halt }
    : run;
}

function lockReleased(id: string): Promise<unknown> {
  return navigator.locks.request(lockOf(id), { mode: 'shared' }, () => undefined);
}

/** Resolves once the run is under way, here or elsewhere. */
export async function launch(id: string, keys: Keys, resumption?: Resumption): Promise<void> {
  const runner = spawnRunner();
  let isPlaying = false;
  try {
    isPlaying = await runner.start(id, keys, resumption);
  } finally {
    if (isPlaying) void lockReleased(id).then(runner.terminate);
    else runner.terminate();
    notifyEverywhere(id);
  }
}

async function activeRun(id: string): Promise<RunOverview | undefined> {
  const run = await queryWorker.listing.run(id).catch(() => undefined);
  return run && isActive(run) ? run : undefined;
}

async function tryTakeover({ id, spec, status, keyedOrigins }: RunOverview): Promise<boolean> {
  if (!spec || status !== 'running') return false;
  try {
    const keys = await keysFor(spec, keyedOrigins);
    await launch(
      id,
      Object.fromEntries(Object.entries(keys).filter(([origin]) => keyedOrigins.includes(origin))),
    );
    return true;
  } catch {
    return false;
  }
}

async function watch(id: string): Promise<void> {
  let [takeovers, progress] = [0, ''];
  while (await activeRun(id)) {
    await lockReleased(id);
    stuck.delete(id);
    notifyHere(id);
    const run = await activeRun(id);
    if (!run) return;

    const reached = `${run.scored} ${run.ledger.spent.tokens}`;
    [takeovers, progress] = [reached === progress ? takeovers + 1 : 1, reached];
    const mayTakeOver = takeovers <= MAX_TAKEOVERS_WITHOUT_PROGRESS;
    if (mayTakeOver && (await tryTakeover(run))) continue;
    await new Promise((resolve) => setTimeout(resolve, COURTESY_MS));
    await exclusively(id, async () => {
      // The key may have been given in the meantime.
      if (!(mayTakeOver && (await tryTakeover(run))))
        await queryWorker.runs.haltIdle(id, INTERRUPTED);
    });
    notifyEverywhere(id);
  }
}

/** Keeps a resume and a giving-up from crossing. */
export async function exclusively<T>(id: string, work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request(`faultline-decision-${id}`, work);
}

function supervise(id: string): void {
  if (watched.has(id)) return;
  watched.add(id);
  void watch(id)
    .catch((error: unknown) => {
      // Not even the halt could be stored. It is shown from memory, and tried again shortly.
      stuck.set(id, { cause: 'error', message: messageOf(error) });
      setTimeout(() => notifyHere(id), COURTESY_MS);
    })
    .finally(() => watched.delete(id));
}

export async function superviseAll(): Promise<void> {
  onChange((id) => id && supervise(id));
  channel.listen((signal) => {
    if (signal.type !== 'stuck' || !watched.has(signal.run)) return;
    if (stuck.get(signal.run)?.cause === signal.halt.cause) return;
    stuck.set(signal.run, signal.halt);
    notifyHere(signal.run);
  });
  for (const run of await queryWorker.listing.runs()) if (isActive(run)) supervise(run.id);
}
