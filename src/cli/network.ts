import { setMaxListeners } from 'node:events';
import { Agent, fetch } from 'undici';
import { systemClock } from '../engine/core/system-clock';
import type { Network } from '../engine/models/provider';

// Every call in flight listens for the run's stop, which Node would take for a leak.
setMaxListeners(Infinity);

/** Node's own `fetch` gives up after five minutes, whatever the model's `timeoutSeconds`. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

export const network: Network = {
  clock: systemClock,
  // The same API, under undici's own types.
  fetch: (input, init) =>
    (fetch as unknown as Network['fetch'])(input, { ...init, dispatcher } as RequestInit),
  jitter: Math.random,
  isBrowser: false,
};
