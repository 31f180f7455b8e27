/** What a test on fresh seeds says of a load. */
import { at } from '../../../core/random';
import { percent } from '../../../core/schema/words';
import type { ConfirmationRecord } from '../../../run/schema/confirmations';
import type { RunContent } from '../../../run/schema/run';
import { wasScored } from '../../../run/totals';
import { exactLowerBound } from '../../../stats/proportions';
import { measured, succeeded } from '../outcomes';
import type { CollapseSummary } from '../schema/episode';
import { isAsHardAs, loadText } from '../schema/loads';
import type { Confirmation, OperatingPoint } from '../schema/report';
import type { CollapseSpec } from '../schema/spec';

/** Undefined unless the run is a confirmation. */
export function recordOf(
  { id, spec, confirms, status }: RunContent<CollapseSpec>,
  episodes: CollapseSummary[],
): ConfirmationRecord | undefined {
  if (!spec || !confirms) return undefined;
  const scored = measured(episodes).filter(wasScored);
  return {
    run: id,
    arm: confirms.arm,
    sc: at(spec.sc, 0),
    dd: at(spec.dd, 0),
    target: spec.target,
    seed: String(spec.seed),
    episodes: spec.episodes,
    n: scored.length,
    successes: scored.filter(succeeded).length,
    isOpen: status !== 'cancelled',
  };
}

/** Episodes still unplayed count as successes, so stopping a test can neither hide a failure nor make one. */
export function fallsShort(
  { episodes, n, successes }: ConfirmationRecord,
  target: number,
): boolean {
  return (episodes - n + successes) / episodes < target;
}

/** Nothing is confirmed before all planned episodes are in, since stopping on a good streak voids the bound. */
export function confirms(record: ConfirmationRecord, target: number): boolean {
  return record.n === record.episodes && exactLowerBound(record) >= target;
}

export function tallyText({ successes, n }: ConfirmationRecord): string {
  return `${successes} of ${n} fresh episodes succeeded`;
}

/** The tests that void this one's pass: those that missed its target at the same load, or an easier one. */
export function overturning(
  record: ConfirmationRecord,
  tests: ConfirmationRecord[],
): ConfirmationRecord[] {
  if (!confirms(record, record.target)) return [];
  return tests.filter(
    (test) =>
      test.arm === record.arm && isAsHardAs(record, test) && fallsShort(test, record.target),
  );
}

function verdictOf(
  record: ConfirmationRecord,
  tests: ConfirmationRecord[],
): Confirmation['verdict'] {
  if (overturning(record, tests).length > 0) return 'overturned';
  if (fallsShort(record, record.target)) return 'refuted';
  if (record.n < record.episodes) return record.isOpen ? 'pending' : 'stopped';
  return confirms(record, record.target) ? 'confirmed' : 'inconclusive';
}

/** `tests` are the others of the same run. */
export function judgeConfirmation(
  record: ConfirmationRecord,
  tests: ConfirmationRecord[] = [],
): Confirmation {
  const { isOpen, ...kept } = record;
  const { n, episodes, target } = record;
  const verdict = verdictOf(record, tests);
  const [load, tally] = [loadText(record), tallyText(record)];
  const claim = `${percent(target)} success at ${load}`;
  const bound = (): string => `${Math.floor(exactLowerBound(record) * 100)}%`;
  const findings = {
    confirmed: () => `Confirmed for ${claim}: ${tally}, so the rate is at least ${bound()}.`,
    overturned: () =>
      `No longer confirmed for ${claim}: ${tally}, but another test failed at that load or an easier one.`,
    inconclusive: () =>
      `Not confirmed for ${claim}: ${tally}, so the rate could be as low as ${bound()}. A longer test may settle it.`,
    refuted: () =>
      `Not confirmed for ${claim}: ${tally}${n < episodes ? `, too few whatever the other ${episodes - n} do` : ''}. This load is withdrawn.`,
    pending: () => `No verdict on ${load} until all ${episodes} fresh episodes are scored.`,
    stopped: () =>
      `Stopped with no verdict on ${load}: the test was ${isOpen === false ? 'cancelled' : 'left unfinished'} after ${n} of ${episodes} fresh episodes.`,
  };
  return {
    ...kept,
    verdict,
    confirmed: n < episodes ? null : verdict === 'confirmed',
    finding: findings[verdict](),
  };
}

/** One sentence for each load. */
export function withdrawalsText(
  { withdrawn, target }: Pick<OperatingPoint, 'withdrawn' | 'target'>,
  who = '',
): string[] {
  return withdrawn.map(
    (record) =>
      `Do not rely on ${who && `${who} at `}${loadText(record)}: ${tallyText(record)} there, short of ${percent(target)}.`,
  );
}
