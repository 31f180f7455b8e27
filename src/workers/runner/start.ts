/** A runner's worker plays one run, and holds its lock for as long as it does. */
import type { Keys } from '../../engine/models/schema/model';
import { studyOf } from '../../engine/studies';
import { findRun } from '../../store/runs';
import { network } from '../environment';
import { lockOf, openChannel, type Resumption, type Signal } from '../protocol';
import { Runner } from './runner';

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
      // A pause heard while the study loads would be overwritten as the run begins.
      await studyOf(run);
      const runner = new Runner({ ...run, spec: run.spec }, keys, network, send);
      channel.listen((signal) => void runner.hear(signal).catch(console.error));
      await runner.begin(resumption ?? {});
      resolve(true);
      await runner.play();
    };
    navigator.locks
      .request(lockOf(id), { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, hold)
      .catch((error: Error) => (error.name === 'TimeoutError' ? resolve(false) : reject(error)));
  });
}
