import { frameOf } from './model';
import { BoundaryPosterior } from './posterior';
import { summarise } from './summary';
import type { Domain, Surface, Trials } from './types';

/** The same trials give the same surface, in whatever order they come. */
export function fitSurface(domain: Domain, trials: Trials[]): Surface {
  const posterior = new BoundaryPosterior(frameOf(domain));
  posterior.absorb(
    trials.toSorted((a, b) => a.dd - b.dd || a.sc - b.sc || a.n - b.n || a.successes - b.successes),
  );
  return summarise(domain, posterior.samples);
}
