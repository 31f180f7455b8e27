import { systemClock } from '../engine/core/system-clock';
import type { Network } from '../engine/models/provider';
import { withConnection } from './connections';

export const network: Network = {
  clock: systemClock,
  fetch: (input, init) => fetch(input, init),
  jitter: Math.random,
  isBrowser: true,
  page: { origin: globalThis.origin, userAgent: globalThis.navigator?.userAgent },
  withConnection,
};
