import { bisector, greatest, least, range } from 'd3';
import { dollars, percent } from '../../../core/schema/words';
import { meanOf } from '../../../stats/describe';
import { straightPassesFor, trialsAllowing } from '../../../stats/proportions';
import { fitSurface, type Domain, type Load, type Surface, type Trials } from '../boundary';
import { byCell, succeeded } from '../outcomes';
import type { CollapseSummary } from '../schema/episode';
import { isAsHardAs, loadText, unitOf } from '../schema/loads';
import type { Confirmation, OperatingPoint } from '../schema/report';
import { MAX_SC } from '../schema/task';
import { confirms, fallsShort, withdrawalsText } from './confirmations';
import { fitLoad } from './fitted-load';

/** The fit's prior alone can promise a high rate, so a load also needs successes at or beyond it. */
const SUPPORT = { low: 10, mean: 3 };

const productOf = ({ sc, dd }: Load): number => sc * dd;

/** What is known of one arm. `surface` is the fit of `trials`. */
interface Evidence {
  surface: Surface;
  domain: Domain;
  trials: Trials[];
  scored: CollapseSummary[];
  confirmations: Confirmation[];
  /** The run's first. A test that begins there is this run, whose episodes are in `trials` already. */
  seed?: string;
}

/** How far a load can be trusted. A lower bound is never rounded up. */
export function standingText(
  { standing, low }: NonNullable<OperatingPoint['load']>,
  target: number,
): string {
  const bound = `${Math.floor(low * 100)}%`;
  if (standing === 'confirmed') return 'a test on fresh seeds has confirmed it';
  if (standing === 'fitted') return `by the fit, success there is ${bound} or more`;
  return low < target
    ? `that is a best guess, and success there could be as low as ${bound}`
    : 'that is a best guess until fresh seeds confirm it';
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

/**
 * The largest SC × DD that is confirmed or whose lower bound meets the target, or failing that, whose estimate does. A confirmation
 * that fell short, or finished with any failure, joins the fit, so that the advice retreats as far as its episodes demand.
 */
export function findOperatingPoint(evidence: Evidence, target: number): OperatingPoint {
  const { domain, trials, scored, confirmations } = evidence;
  const withdrawn = confirmations.filter((test) => fallsShort(test, target));
  const flawed = confirmations.filter(
    (test) =>
      test.seed !== evidence.seed &&
      (withdrawn.includes(test) || (test.n === test.episodes && test.successes < test.n)),
  );
  const surface = flawed.length > 0 ? fitSurface(domain, [...trials, ...flawed]) : evidence.surface;
  const [smallest, largest] = domain.sc;
  // Only an import can span more sizes than a world has, or sizes that are not whole.
  const isWhole = trials.every(({ sc }) => Number.isInteger(sc));
  const unit = isWhole ? 1 : unitOf(smallest);
  const step = unit * Math.ceil(((largest - smallest) / unit + 1) / MAX_SC);
  const sizes = [...range(smallest, largest, step), largest].map((sc) => +sc.toPrecision(12));
  const successes = scored.filter(succeeded);
  // A pass counts for nothing once that load, or an easier one, has also failed.
  const passed = confirmations.filter(
    (test) => confirms(test, target) && !withdrawn.some((failed) => isAsHardAs(test, failed)),
  );
  const isConfirmed = (load: Load): boolean => passed.some((test) => isAsHardAs(test, load));
  const edgesWhere = (bound: 'low' | 'mean'): Load[] => {
    const isFitted = (load: Load): boolean =>
      surface.chanceAt(load)[bound] >= target &&
      successes.filter(({ task }) => isAsHardAs(task, load)).length >= SUPPORT[bound];
    const isUnsafe = (load: Load): boolean =>
      withdrawn.some((test) => isAsHardAs(load, test)) || !(isConfirmed(load) || isFitted(load));
    return domain.dd.flatMap((dd) => {
      const meeting = bisector((sc: number) => Number(isUnsafe({ sc, dd }))).left(sizes, 1);
      return meeting === 0 ? [] : { sc: sizes[meeting - 1] ?? smallest, dd };
    });
  };

  const [sure, likely] = [edgesWhere('low'), edgesWhere('mean')];
  const safeSizes = sure.length > 0 ? sure : likely;
  const base = {
    target,
    safeSizes,
    withdrawn,
    fittedLoad: fitLoad(surface.contour(target), safeSizes),
    confirmWith: straightPassesFor(target),
    confirmWithFailures: [1, 2].map((failures) => trialsAllowing(failures, target)) as [
      number,
      number,
    ],
  };
  const load = greatest(safeSizes, productOf);
  const saying = (advice: string): string => [...withdrawalsText(base), advice].join(' ');
  if (!load)
    return {
      ...base,
      load: null,
      finding: saying(`No tested load is known to meet ${percent(target)} success.`),
    };

  const { mean: chance, low } = surface.chanceAt(load);
  const attempt = outlayNear(load, scored, 'costUsd');
  const costPerSuccess = attempt === null ? null : attempt / chance;
  const isDoubted = (claim: Load): boolean =>
    // The failure of a load that the fit never vouched for casts no doubt on it.
    withdrawn.some((test) => evidence.surface.chanceAt(test).mean >= test.target) ||
    confirmations.some(
      (test) =>
        test.verdict === 'inconclusive' && isAsHardAs(claim, test) && !confirms(test, target),
    );
  const standing = isConfirmed(load)
    ? 'confirmed'
    : sure.length > 0 && !isDoubted(load)
      ? 'fitted'
      : 'guess';
  const point = { ...load, chance, low, costPerSuccess, standing } as const;
  const verb = standing === 'guess' ? 'may meet' : 'is known to meet';
  const cost = costPerSuccess ? ` Expect about ${dollars(costPerSuccess)} a success.` : '';
  // Or a strong agent's sure load would look smaller than a weak one's guess.
  const guess = greatest(likely, productOf) ?? load;
  const beyond =
    productOf(guess) > productOf(load) && !isDoubted(guess)
      ? ` It may also hold at ${loadText(guess)}, but that is only a guess.`
      : '';
  const finding = saying(
    `The largest load that ${verb} ${percent(target)} success is ${loadText(load)}: ${standingText(point, target)}.${cost}${beyond}`,
  );
  return { ...base, finding, load: point };
}
