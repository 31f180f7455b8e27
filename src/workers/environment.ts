import type { Clock } from '../engine/core/contracts';
import type { Network } from '../engine/models/provider';

export const clock: Clock = {
  now: () => performance.now(),
  sleep: (ms, signal) =>
    new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const wake = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      signal.addEventListener('abort', wake);
    }),
};

export const network: Network = { clock, fetch: (input, init) => fetch(input, init) };
