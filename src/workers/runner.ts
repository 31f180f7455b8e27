/** A runner's worker plays one run, and holds its lock for as long as it does. */
import type { Keys } from '../engine/models/schema/model';
import { Runner, type RunnerSignal } from '../engine/run/runner';
import type { Resumption } from '../engine/run/schema/run';
import { studyOf } from '../engine/studies';
import { DexieRunStore } from '../store/run-store';
import { findRun, getRun } from '../store/runs';
import { loadTrace } from '../store/traces';
import { embed } from './embedder/client';
import { network } from './environment';
import { lockOf, openChannel, type Signal } from './protocol';

/** Tabs take the lock for an instant to see if it is free. Any longer means another runner. */
const LOCK_WAIT_MS = 2000;
const ANNOUNCE_MS = 250;

const channel = openChannel();
let announcement: ReturnType<typeof setTimeout> | undefined;

function send(signal: Signal): void {
  if (signal.type !== 'changed') return channel.send(signal);
  announcement ??= setTimeout(() => {
    announcement = undefined;
    channel.send(signal);
  }, ANNOUNCE_MS);
}

async function obey(signal: Signal, id: string, keys: Keys, runner: Runner): Promise<void> {
  if (signal.type === 'key-forgotten' && signal.origin in keys)
    await runner.stop({
      cause: 'key',
      message: `The key for ${signal.origin} was forgotten. Give one to go on.`,
    });
  if (!('run' in signal) || signal.run !== id) return;
  if (signal.type === 'stop') await runner.stop(signal.halt, signal.discard);
  if (signal.type === 'caps-changed') runner.setCaps((await getRun(id)).spec ?? {});
}

/**
 * Resolves once the run is under way here, or with false if there is nothing for this worker to
 * do. Without a resumption it only takes over a running run whose runner is gone.
 */
export function start(id: string, keys: Keys, resumption?: Resumption): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const hold = async (): Promise<void> => {
      const run = await findRun(id);
      const isDue = resumption ? run?.status !== 'cancelled' : run?.status === 'running';
      if (!run?.spec || !isDue) return resolve(false);
      const [study, store] = [await studyOf(run), new DexieRunStore(run)];
      const onSignal = (signal: RunnerSignal): void => send({ ...signal, run: id });
      const runner = new Runner(await store.load(), {
        study,
        store,
        keys,
        network,
        embed,
        loadTrace,
        onSignal,
      });
      // Only now, since a pause heard any earlier would be overwritten as the run begins.
      channel.listen((signal) => void obey(signal, id, keys, runner).catch(console.error));
      await runner.begin(resumption ?? {});
      resolve(true);
      await runner.play();
    };
    navigator.locks
      .request(lockOf(id), { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, hold)
      .catch((error: Error) => (error.name === 'TimeoutError' ? resolve(false) : reject(error)));
  });
}
