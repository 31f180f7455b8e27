/** What each remedy did to the boundary, and to the price of a success. */
import { sum } from 'd3';
import { at } from '../../../core/random';
import { percent } from '../../../core/schema/words';
import { averageOf } from '../../../stats/average';
import { measured, shareOf, succeeded } from '../outcomes';
import type { Comparison, RemedyEffect, Shift, Yield } from '../schema/analysis';
import { baselinesOf } from '../schema/arms';
import type { CollapseSummary } from '../schema/episode';
import { describeRemedy } from '../schema/remedy';
import type { ArmReport, Crossing } from '../schema/report';
import type { CollapseSpec } from '../schema/spec';
import { withdrawalsText } from './confirmations';

type Ends = ArmReport['sizes'];

/** A crossing with what lies out of range put at the range's end. Undefined when the data cannot place it. */
function clamped(
  { sc, low, high, beyond }: Crossing,
  [smallest, largest]: Ends,
): Record<'sc' | 'low' | 'high', number> | undefined {
  if (beyond === 'unknown') return undefined;
  return {
    sc: sc ?? (beyond === 'above' ? largest : smallest),
    low: low ?? (beyond === 'above' ? largest : smallest),
    high: high ?? (beyond === 'below' ? smallest : largest),
  };
}

/** The two bands are joined on the log scale as if independent, which pairing only makes cautious. */
function shiftOf(
  before: Crossing,
  after: Crossing | undefined,
  ends: [before: Ends, after: Ends],
): Shift {
  const [from, to] = [clamped(before, ends[0]), after && clamped(after, ends[1])];
  const base = { dd: before.dd, before, after: after ?? null };
  if (!after || !from || !to || (before.beyond && before.beyond === after.beyond))
    return { ...base, ratio: null };
  const value = to.sc / from.sc;
  const down = Math.hypot(Math.log(to.sc / to.low), Math.log(from.high / from.sc));
  const up = Math.hypot(Math.log(to.high / to.sc), Math.log(from.sc / from.low));
  const isOpenAbove =
    (after.high === null && after.beyond !== 'below') ||
    (before.low === null && before.beyond !== 'above');
  const isOpenBelow =
    (after.low === null && after.beyond !== 'above') ||
    (before.high === null && before.beyond !== 'below');
  const bound =
    after.beyond === 'above' || before.beyond === 'below'
      ? 'at least'
      : after.beyond || before.beyond
        ? 'at most'
        : null;
  return {
    ...base,
    ratio: {
      value,
      bound,
      low: isOpenBelow ? null : value / Math.exp(down),
      high: isOpenAbove ? null : value * Math.exp(up),
    },
  };
}

/** Successes for each unit spent, practice included. The interval takes the far ends of those of the rate and the mean outlay. */
function yieldOf(
  scored: CollapseSummary[],
  outlayOf: (episode: CollapseSummary) => number | null,
): Yield | null {
  const counted = measured(scored);
  if (counted.length === 0 || scored.some((episode) => outlayOf(episode) === null)) return null;
  const overhead =
    sum(
      scored.filter(({ isPractice }) => isPractice),
      outlayOf,
    ) / counted.length;
  const outlay = averageOf(
    counted.map((episode) => (outlayOf(episode) ?? 0) + overhead),
    [0, Infinity],
  );
  if (!outlay || outlay.mean === 0) return null;
  const { k, n, low, high } = shareOf(counted, succeeded);
  return {
    value: k / n / outlay.mean,
    low: low / (outlay.high ?? Infinity),
    high: outlay.low ? high / outlay.low : null,
  };
}

function yieldsOf(scored: CollapseSummary[]): RemedyEffect['yields']['with'] {
  return {
    perDollar: yieldOf(scored, ({ costUsd }) => costUsd),
    perHundredTurns: yieldOf(scored, ({ turns, steps }) => (turns ?? steps) / 100),
  };
}

function shiftInWords(shifts: Shift[], level: number): string {
  const ratios = shifts.flatMap(({ dd, ratio }) => (ratio ? { dd, ...ratio } : []));
  const unplaced = shifts.filter(({ ratio }) => !ratio).map(({ dd }) => dd);
  const [least] = ratios.toSorted((a, b) => a.value - b.value);
  if (!least)
    return `This run cannot tell how far it moves the size that meets ${percent(level)} success.`;
  const scope =
    unplaced.length > 0
      ? ` at DD ${least.dd}; at DD ${unplaced.join(', ')} this run cannot tell`
      : shifts.length > 1
        ? ', where it gains least'
        : '';
  const mayBeNone = (least.low ?? 0) <= 1 && (least.high ?? Infinity) >= 1;
  return `At ${percent(level)} success it handles ${least.bound ?? 'about'} ${least.value.toFixed(1)}× as many things to track${scope}.${mayBeNone ? ' That size may not have changed at all.' : ''}`;
}

/** Each arm with a remedy, against the first that differs from it in nothing else. */
export function weighRemedies(
  spec: CollapseSpec | null,
  arms: ArmReport[],
  comparisons: Comparison[],
  scored: CollapseSummary[],
): RemedyEffect[] {
  if (!spec) return [];
  const level = spec.target;
  return baselinesOf(spec).flatMap(({ arm, baseline }) => {
    const { remedy } = at(spec.arms, arm);
    if (!remedy || baseline === undefined) return [];
    const lineOf = (index: number): Crossing[] =>
      at(arms, index).contours.find((contour) => contour.level === level)?.crossings ?? [];
    const shifts = lineOf(baseline).map((before) =>
      shiftOf(
        before,
        lineOf(arm).find(({ dd }) => dd === before.dd),
        [at(arms, baseline).sizes, at(arms, arm).sizes],
      ),
    );

    const paired = comparisons.find((one) => one.arms.includes(arm) && one.arms.includes(baseline));
    const gain = paired && (paired.arms[0] === arm ? paired.difference : -paired.difference);
    // Where few tasks are paired, as in the adaptive searches of earlier releases, the bands must speak.
    const isMoved = (holds: (ratio: NonNullable<Shift['ratio']>) => boolean): boolean =>
      shifts.length > 0 && shifts.every(({ ratio }) => ratio && holds(ratio));
    const sign =
      paired && paired.p < 0.05
        ? Math.sign(gain ?? 0)
        : Number(isMoved(({ low }) => (low ?? 0) > 1)) -
          Number(isMoved(({ high }) => (high ?? 1) < 1));
    const verdict = sign > 0 ? 'helps' : sign < 0 ? 'hurts' : 'cannot tell';
    const subject = describeRemedy(remedy);
    const opening =
      sign === 0
        ? `Cannot tell whether it does better with ${subject}.`
        : `It does ${sign > 0 ? 'better' : 'worse'} with ${subject}.`;
    const of = (index: number): CollapseSummary[] =>
      scored.filter((episode) => episode.arm === index);
    const practice = of(arm).filter(({ isPractice }) => isPractice);
    const warning =
      practice.length > 0 && practice.every(({ lessons = [] }) => lessons.length === 0)
        ? ' Its playbook is empty: the model wrote no lesson in practice that could be read.'
        : '';
    const withdrawals = [arm, baseline].flatMap((index) => {
      const { operatingPoint, name } = at(arms, index);
      return withdrawalsText(operatingPoint, `"${name}"`);
    });
    return {
      arm,
      baseline,
      remedy: remedy.kind,
      verdict,
      finding: [`${opening} ${shiftInWords(shifts, level)}${warning}`, ...withdrawals].join(' '),
      level,
      shifts,
      yields: { without: yieldsOf(of(baseline)), with: yieldsOf(of(arm)) },
    };
  });
}
