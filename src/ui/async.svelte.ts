import { messageOf } from '../engine/core/schema/errors';
import { lab } from '../workers/client';

/** A query rests for this many times as long as it took, so that watching a run does not starve it. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 1000;

function restAfter(workMs: number): Promise<void> {
  const ms = Math.min(LONGEST_REST_MS, REST_FACTOR * workMs);
  return new Promise((resolve) => setTimeout(resolve, ms));
}

const TYPING_PAUSE_MS = 200;

/** For a load that follows a field, which may change again meanwhile. */
export function typingPause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
}

export interface Loaded<T> {
  readonly value: T | undefined;
  readonly error: string | undefined;
}

/**
 * Loads now, again when the state that `load` reads changes, and again when stored data does: that of
 * some runs, if any are named. At most one load is in flight, so a slow query never piles up.
 */
export function live<T>(load: () => Promise<T>, run?: () => string | string[]): Loaded<T> {
  let value = $state.raw<T>();
  let error = $state<string>();

  $effect(() => {
    let [isCurrent, isLoading, isStale] = [true, false, false];
    const refresh = async (rests: boolean): Promise<void> => {
      isStale = isLoading;
      if (isLoading) return;
      isLoading = true;
      const began = performance.now();
      try {
        const loaded = await load();
        if (isCurrent) [value, error] = [loaded, undefined];
      } catch (thrown) {
        if (isCurrent) [value, error] = [undefined, messageOf(thrown)];
      }
      if (rests) await restAfter(performance.now() - began);
      isLoading = false;
      if (isStale && isCurrent) await refresh(run !== undefined);
    };
    void refresh(false);
    const stop = lab.onChange((changed) => {
      if (!run || !changed || [run()].flat().includes(changed)) void refresh(run !== undefined);
    });
    return () => {
      isCurrent = false;
      stop();
    };
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
  };
}

/** Something that the user set off, with its busy and failed states. An error is about the fields as they were, so an edit clears it. */
export class Attempt {
  busy = $state(false);
  error = $state<string>();

  async run(work: () => Promise<unknown>): Promise<void> {
    [this.busy, this.error] = [true, undefined];
    try {
      await work();
    } catch (thrown) {
      this.error = messageOf(thrown);
      document.addEventListener('input', () => (this.error = undefined), { once: true });
    } finally {
      this.busy = false;
    }
  }
}
