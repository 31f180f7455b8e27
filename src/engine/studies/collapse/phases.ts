import type { EpisodeSummary } from '../../schema/episode';
import type { Spec } from '../../schema/spec';
import { adaptivePhase } from './adaptive';
import { pilotPhase, planSequences, type Phase } from './plan';

/** What a run has to play, given what it has stored. */
export function phasesOf(spec: Spec, stored: EpisodeSummary[], overrulesNoGo: boolean): Phase[] {
  if (spec.search === 'adaptive') return [adaptivePhase(spec, stored)];
  const grid = { sequences: planSequences(spec) };
  return spec.pilot && !overrulesNoGo ? [pilotPhase(spec, spec.pilot), grid] : [grid];
}
