import { bisector, greatest, least, mean, range } from 'd3';
import { counted, dollars, percent, whole } from '../../../core/schema/words';
import { meanOf } from '../../../stats/describe';
import { exactLowerBound, straightPassesFor } from '../../../stats/proportions';
import type { Domain, Load, Surface } from '../boundary';
import { byCell, succeeded } from '../outcomes';
import type { CollapseSummary } from '../schema/episode';
import type { CollapseOverview, OperatingPoint } from '../schema/report';
import type { CollapseSpec } from '../schema/spec';
import { MAX_SC } from '../schema/task';
import { fitLoad } from './fitted-load';

/** The fit's prior alone can promise a high rate, so a load also needs successes at or beyond it. */
const SUPPORT = { low: 10, mean: 3 };

/** A lower bound is never rounded up. */
const atLeast = (share: number): string => `at least ${Math.floor(share * 100)}%`;

function inWords({ sc, dd }: Load): string {
  return `${whole(sc)} things to track with ${counted(dd, 'condition')} at once`;
}

function costClause(usd: number | null): string {
  return usd ? `, at about ${dollars(usd)} a success` : '';
}

/** The mean of an attempt's cost or time, in the nearest cell that was played. */
export function outlayNear(
  load: Load,
  scored: CollapseSummary[],
  outlay: 'costUsd' | 'modelMs',
): number | null {
  const nearest = least(byCell(scored), ({ sc, dd }) =>
    Math.hypot(Math.log(sc / load.sc), Math.log(dd / load.dd)),
  );
  return meanOf(nearest?.episodes.map((episode) => episode[outlay]) ?? []);
}

/** The largest SC × DD whose lower bound meets the target, or failing that, whose estimate does. */
export function findOperatingPoint(
  surface: Surface,
  domain: Domain,
  scored: CollapseSummary[],
  target: number,
): OperatingPoint {
  const [smallest, largest] = domain.sc;
  // Only an import can span more sizes than a world has.
  const step = Math.ceil((largest - smallest + 1) / MAX_SC);
  const sizes = [...range(smallest, largest, step), largest];
  const successes = scored.filter(succeeded);
  const edgesWhere = (bound: 'low' | 'mean'): Load[] => {
    const fallsShort = ({ sc, dd }: Load): boolean =>
      surface.chanceAt({ sc, dd })[bound] < target ||
      successes.filter(({ task }) => task.sc >= sc && task.dd >= dd).length < SUPPORT[bound];
    return domain.dd.flatMap((dd) => {
      const meeting = bisector((sc: number) => Number(fallsShort({ sc, dd }))).left(sizes, 1);
      return meeting === 0 ? [] : { sc: sizes[meeting - 1] ?? smallest, dd };
    });
  };

  const sure = edgesWhere('low');
  const safeSizes = sure.length > 0 ? sure : edgesWhere('mean');
  const base = {
    target,
    safeSizes,
    fittedLoad: fitLoad(surface.contour(target), safeSizes),
    confirmWith: straightPassesFor(target),
  };
  const load = greatest(safeSizes, ({ sc, dd }) => sc * dd);
  if (!load)
    return {
      ...base,
      load: null,
      finding: `No tested load is known to meet ${percent(target)} success.`,
    };

  const { mean: chance, low } = surface.chanceAt(load);
  const attempt = outlayNear(load, scored, 'costUsd');
  const costPerSuccess = attempt === null ? null : attempt / chance;
  const verb = sure.length > 0 ? 'meets' : 'may meet';
  const finding = `The largest load that ${verb} ${percent(target)} success is ${inWords(load)}: ${atLeast(low)} by the fit${costClause(costPerSuccess)}.`;
  return { ...base, finding, load: { ...load, chance, low, costPerSuccess } };
}

/** No verdict comes before all planned episodes are in, since stopping on a good streak voids the bound. */
export function judgeConfirmation(
  spec: CollapseSpec,
  scored: CollapseSummary[],
): CollapseOverview['confirmation'] {
  const load = inWords({ sc: spec.sc[0] ?? 0, dd: spec.dd[0] ?? 0 });
  if (scored.length < spec.episodes) {
    return {
      confirmed: null,
      finding: `No verdict on ${load} until all ${spec.episodes} fresh episodes are scored.`,
    };
  }
  const count = { successes: scored.filter(succeeded).length, n: scored.length };
  const low = exactLowerBound(count);
  const confirmed = low >= spec.target;
  const cost =
    count.successes > 0
      ? ((mean(scored, ({ costUsd }) => costUsd) ?? 0) * count.n) / count.successes
      : null;
  const evidence = `${count.successes} of ${count.n} fresh episodes succeeded, so the rate is ${atLeast(low)}`;
  const finding = `${confirmed ? 'Confirmed' : 'Not confirmed'} for ${percent(spec.target)} success at ${load}: ${evidence}${costClause(cost)}.`;
  return { confirmed, finding };
}
