import { median, min } from 'd3';
import { failed, shareOf, succeeded } from '../outcomes';
import type { Onsets, Warning } from '../schema/analysis';
import { SIGNS, type CollapseSummary } from '../schema/episode';

const DECISIVE_BIC = 6;

/** The paper's tau_w and tau_a. */
export function onsetsOf({ firstSigns }: CollapseSummary): { belief?: number; action?: number } {
  return {
    belief: min([firstSigns['low-accuracy'], firstSigns['self-check-failing']], (step) => step),
    action: firstSigns['invalid-action'],
  };
}

function lagOf(episode: CollapseSummary): number {
  const { belief = NaN, action = NaN } = onsetsOf(episode);
  return belief - action;
}

export function compareOnsets(scored: CollapseSummary[]): Onsets {
  const paired = scored.filter((episode) => !Number.isNaN(lagOf(episode)));
  const evidence = scored.filter(failed).flatMap(({ shape }) => shape?.deltaBic ?? []);
  const [sudden, gradual] = [1, -1].map(
    (side) => evidence.filter((bic) => side * bic > DECISIVE_BIC).length,
  ) as [number, number];
  return {
    collapsed: scored.map(onsetsOf).filter(({ belief, action }) => (belief ?? action) !== undefined)
      .length,
    paired: paired.length,
    medianLag: median(paired, lagOf) ?? null,
    beliefFirst: shareOf(paired, (episode) => lagOf(episode) < 0),
    actionFirst: shareOf(paired, (episode) => lagOf(episode) > 0),
    withinOneStep: shareOf(paired, (episode) => Math.abs(lagOf(episode)) <= 1),
    shapes: { sudden, gradual, undecided: evidence.length - sudden - gradual },
  };
}

/** The signs that showed at all, earliest first. One that also shows in successes is a poor warning. */
export function rankWarnings(scored: CollapseSummary[]): Warning[] {
  const [failures, successes] = [scored.filter(failed), scored.filter(succeeded)];
  return SIGNS.map((sign) => ({
    sign,
    inFailures: shareOf(failures, ({ firstSigns }) => sign in firstSigns),
    inSuccesses: shareOf(successes, ({ firstSigns }) => sign in firstSigns),
    medianStep: median(failures, ({ firstSigns }) => firstSigns[sign]) ?? null,
  }))
    .filter(({ inFailures, inSuccesses }) => inFailures.k + inSuccesses.k > 0)
    .sort((a, b) => (a.medianStep ?? Number.MAX_VALUE) - (b.medianStep ?? Number.MAX_VALUE));
}
