/** The browser's connections to an origin, shared by the runs of every tab: one Web Lock for each. */
import { BROWSER_CONNECTIONS } from '../engine/models/schema/endpoints';

type Release = () => void;

/** Waits on all of the origin's locks, and keeps the first that is granted. */
function takeAny(origin: string, signal: AbortSignal): Promise<Release> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const waiting = new AbortController();
    const options = { signal: waiting.signal };
    const giveUp = (reason: unknown): void => {
      reject(reason);
      waiting.abort();
    };
    const hold = async (): Promise<void> => {
      if (waiting.signal.aborted) return;
      waiting.abort();
      await new Promise<void>((release) => resolve(release));
    };
    signal.addEventListener('abort', giveUp, options);
    for (let slot = 0; slot < BROWSER_CONNECTIONS; slot++)
      navigator.locks
        .request(`faultline-connection-${slot}-${origin}`, options, hold)
        .catch(giveUp);
  });
}

/** Callers queue on one more lock, so that they are served in order and only the first contends. */
export async function withConnection<T>(
  origin: string,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T | null> {
  let release: Release;
  try {
    release = await navigator.locks.request(`faultline-queue-${origin}`, { signal }, () =>
      takeAny(origin, signal),
    );
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
  try {
    return await work();
  } finally {
    release();
  }
}
