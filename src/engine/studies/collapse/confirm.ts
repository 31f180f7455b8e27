import { extent, sort } from 'd3';
import { InputError } from '../../core/schema/errors';
import { check } from '../../core/schema/zod';
import { changedCaps } from '../../models/schema/ledger';
import type { RunContent } from '../../run/schema/run';
import { overviewOf } from './overview';
import { confirmOptions } from './schema/confirmation';
import type { CollapseSummary } from './schema/episode';
import type { CollapseSpec, CollapseSpecInput } from './schema/spec';

/** The spec of a run that tests an arm's operating point or another load, on seeds that neither the run nor its confirmations have used. */
export function planConfirmation(
  run: RunContent<CollapseSpec>,
  episodes: CollapseSummary[],
  input: unknown,
): { spec: CollapseSpecInput; confirms: NonNullable<RunContent<CollapseSpec>['confirms']> } {
  const {
    arm,
    target,
    episodes: size,
    sc: askedSc,
    dd: askedDd,
    ...caps
  } = check(confirmOptions, input);
  const [spec, played] = [run.spec, run.spec?.arms[arm]];
  if (!spec)
    throw new InputError('This run was imported without its agent, so it cannot be played again.');
  const { operatingPoint: point, cells = [] } = overviewOf(run, episodes, target).arms[arm] ?? {};
  if (!played || !point) throw new InputError(`arm: This run has no arm ${arm}.`);
  const [sc, dd] = [askedSc ?? point.load?.sc, askedDd ?? point.load?.dd];
  if (sc === undefined || dd === undefined) throw new InputError(`target: ${point.finding}`);
  const scored = cells.filter(({ n }) => n > 0);
  const [smallest = 0, largest = 0] = extent(scored, (cell) => cell.sc);
  if (askedSc !== undefined && (sc < smallest || sc > largest))
    throw new InputError(`sc: Must be from ${smallest} to ${largest}, the sizes that were played.`);
  const densities = sort(new Set(scored.map((cell) => cell.dd)));
  if (askedDd !== undefined && !densities.includes(dd))
    throw new InputError(`dd: Must be one that was played: ${densities.join(', ')}.`);
  if (size !== undefined && size < point.confirmWith) {
    throw new InputError(
      `episodes: Fewer than ${point.confirmWith} cannot confirm this target, even if all succeed.`,
    );
  }

  const firstUnused = [spec, ...(run.confirmations ?? [])]
    .map((used) => BigInt(used.seed) + BigInt(used.episodes))
    .reduce((a, b) => (a > b ? a : b));
  const subject = spec.arms.length > 1 ? played.name : run.title;
  const { pilot, overlay, bandRatio, ...kept } = spec;
  return {
    confirms: { run: run.id, arm },
    spec: {
      ...kept,
      ...changedCaps(spec, caps),
      title: `Confirmation of ${subject.slice(0, 150)} at SC ${sc}, DD ${dd}`,
      search: 'grid',
      sc: [sc],
      dd: [dd],
      episodes: size ?? point.confirmWith,
      repeats: 1,
      seed: String(firstUnused),
      target: point.target,
      arms: [played],
    },
  };
}
