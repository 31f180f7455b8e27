/** What tabs and workers say to each other. Keys never travel this way. */
import type { Halt } from '../engine/core/schema/halt';

export type Signal =
  /** Something stored has changed: about one run, or about anything. */
  | { type: 'changed'; run?: string }
  /** For the run's runner, in whichever tab it is. */
  | { type: 'stop'; run: string; halt: Halt; discard?: boolean }
  | { type: 'caps-changed'; run: string }
  /** For every tab and runner that holds a key for this origin. */
  | { type: 'key-forgotten'; origin: string }
  /** For the screens: a call failed, and will be tried again. */
  | { type: 'retrying'; run: string; message: string }
  /** A runner has halted but cannot write that down. It repeats this until it can. */
  | { type: 'stuck'; run: string; halt: Halt };

export interface Channel {
  send(signal: Signal): void;
  listen(listener: (signal: Signal) => void): void;
}

export function openChannel(): Channel {
  const channel = new BroadcastChannel('faultline');
  return {
    send: (signal) => channel.postMessage(signal),
    listen: (listener) =>
      channel.addEventListener('message', ({ data }) => listener(data as Signal)),
  };
}

export const IMPORT_LOCK = 'faultline-import';

/** Whoever holds this lock is the one that may write to the run. */
export function lockOf(run: string): string {
  return `faultline-run-${run}`;
}
