import { Limiter } from './limiter';
import type { Network } from './provider';
import { BROWSER_CONNECTIONS, isLimitedInBrowser, originOf } from './schema/endpoints';
import type { ModelSpec } from './schema/model';
import { AT_ONCE, Timeouts, type InTurn } from './timeouts';

/** What a run's calls to one origin share. */
export interface Traffic {
  limiter: Limiter;
  /** Wraps a whole attempt, so that a call which waits holds nothing against the cap. */
  inTurn: InTurn;
  timeouts: Timeouts;
}

function oneAtATime(): InTurn {
  const lane = new Limiter(1);
  return (_signal, work) => lane.run(work, () => false);
}

/**
 * Where the browser surely limits connections, a call waits for one. Where the server may speak HTTP/2, the
 * call goes out at once and only its timeout waits. So it does for Ollama, which by default serves one call and queues the rest.
 */
export function trafficFor(model: ModelSpec, concurrency: number, network: Network): Traffic {
  const origin = originOf(model);
  const isLimited = network.isBrowser ? isLimitedInBrowser(origin) : 'no';
  const connected: InTurn = (signal, work) =>
    network.withConnection?.(origin, signal, work) ?? work();
  const timed = isLimited === 'perhaps' ? connected : AT_ONCE;
  return {
    limiter: new Limiter(
      Math.min(concurrency, isLimited === 'surely' ? BROWSER_CONNECTIONS : Infinity),
    ),
    inTurn: isLimited === 'surely' ? connected : AT_ONCE,
    timeouts: new Timeouts(network.clock, model.provider === 'ollama' ? oneAtATime() : timed),
  };
}
