import { systemClock } from '../engine/core/system-clock';
import type { Network } from '../engine/models/provider';

export const network: Network = {
  clock: systemClock,
  fetch: (input, init) => fetch(input, init),
  jitter: Math.random,
  isBrowser: true,
};
