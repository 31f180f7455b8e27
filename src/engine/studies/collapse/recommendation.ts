import { greatest } from 'd3';
import { dollars, percent } from '../../core/schema/words';
import { withdrawalsText } from './analysis/confirmations';
import { outlayNear, standingText } from './analysis/operating-point';
import type { RemedyEffect } from './schema/analysis';
import type { CollapseSummary } from './schema/episode';
import { conditionsText, sizeText } from './schema/loads';
import type { ArmReport } from './schema/report';

const nameOf = ({ name, simulated }: ArmReport): string =>
  `${name}${simulated ? ' (simulated)' : ''}`;

/** Those that pass, or all if none does. */
function preferring<T>(all: T[], passes: (one: T) => boolean): T[] {
  return all.some(passes) ? all.filter(passes) : all;
}

function advise(
  arms: ArmReport[],
  scored: CollapseSummary[],
  target: number,
  remedies: RemedyEffect[],
): string {
  const placed = arms.flatMap((report, arm) => {
    const { load } = report.operatingPoint;
    const verdict = remedies.find((effect) => effect.arm === arm)?.verdict;
    return load && verdict !== 'hurts' ? { name: nameOf(report), arm, verdict, ...load } : [];
  });
  const proven = preferring(placed, ({ verdict }) => verdict !== 'cannot tell');
  const best = greatest(
    preferring(proven, ({ standing }) => standing !== 'guess'),
    (a, b) =>
      a.sc * a.dd - b.sc * b.dd || Number(a.verdict === 'helps') - Number(b.verdict === 'helps'),
  );
  if (!best)
    return `There is nothing to recommend: no agent is known to meet ${percent(target)} success at any load.`;

  const { name, arm, verdict, sc, dd, chance, costPerSuccess } = best;
  const own = scored.filter((episode) => episode.arm === arm);
  const seconds = (outlayNear(best, own, 'modelMs') ?? 0) / 1000 / chance;
  const outlay = [
    costPerSuccess && dollars(costPerSuccess),
    seconds > 0 && `${Number(seconds.toPrecision(2))} s`,
  ].filter(Boolean);
  const better = remedies
    .filter((effect) => effect.baseline === arm && effect.verdict === 'helps')
    .flatMap((effect) => arms[effect.arm]?.name ?? []);
  return [
    `For ${percent(target)} success, use ${name} on tasks of up to ${sizeText(sc, Math.floor)} things to track and ${conditionsText(dd)}: ${standingText(best, target)}.`,
    outlay.length > 0 && `Expect about ${outlay.join(' and ')} a success.`,
    verdict === 'cannot tell' && 'This run cannot tell whether its remedy is what helps.',
    better.length > 0 &&
      `More tasks succeed overall for ${better.join(' and for ')}, but no larger load is known to be safe there.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * Which agent to use, up to what load, and what that takes, after any load that is withdrawn. A sure bound
 * beats a mere estimate, and a remedy is not preferred unless it is shown to help.
 */
export function recommend(
  arms: ArmReport[],
  scored: CollapseSummary[],
  target: number,
  remedies: RemedyEffect[],
): string {
  return [
    ...arms.flatMap((arm) =>
      withdrawalsText(arm.operatingPoint, nameOf({ ...arm, name: `"${arm.name}"` })),
    ),
    advise(arms, scored, target, remedies),
  ].join(' ');
}
