import type { EpisodeSummary } from '../../schema/episode';
import type { RunContent } from '../../schema/run';
import type { Spec } from '../../schema/spec';
import { adaptivePhase } from './adaptive';
import { pilotPhase, planSequences, type Phase } from './plan';

/** What a run has to play, given what it has stored. Resuming after a no-go overrules it. */
export function phasesOf(
  { spec, halt }: RunContent & { spec: Spec },
  stored: EpisodeSummary[],
): Phase[] {
  if (spec.search === 'adaptive') return [adaptivePhase(spec, stored)];
  const grid = { sequences: planSequences(spec) };
  return spec.pilot && halt?.cause !== 'no-go' ? [pilotPhase(spec, spec.pilot), grid] : [grid];
}
