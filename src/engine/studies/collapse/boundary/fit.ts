import { Posterior } from './posterior';
import { summarise } from './summary';
import type { Domain, Surface, Trials } from './types';
import { frameOf } from './wall';

/** The same trials give the same surface, in whatever order they come. */
export function fitSurface(domain: Domain, trials: Trials[]): Surface {
  const posterior = new Posterior(frameOf(domain));
  posterior.absorb(
    trials.toSorted((a, b) => a.dd - b.dd || a.sc - b.sc || a.n - b.n || a.successes - b.successes),
  );
  return summarise(domain, posterior.cloud);
}
