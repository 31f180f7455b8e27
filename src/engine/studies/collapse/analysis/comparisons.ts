import { cross, range } from 'd3';
import { at } from '../../../core/random';
import { counted } from '../../../core/schema/words';
import type { ArmInfo } from '../../../run/schema/run';
import { wasScored } from '../../../run/totals';
import { adjustForMany, pairedDifference } from '../../../stats/proportions';
import { firstPlays, succeeded, taskKey } from '../outcomes';
import type { Comparison } from '../schema/analysis';
import type { CollapseSummary } from '../schema/episode';
import { describeOverflows } from './harness';

const DISAGREEMENTS_LISTED = 10;

function findingOf(
  { arms, pairs, difference, low, high, p }: Omit<Comparison, 'finding'>,
  infos: ArmInfo[],
): string {
  const [first, second] = arms.map((arm) => at(infos, arm).name);
  const shared = counted(pairs, 'shared task');
  if (p >= 0.05) return `Cannot tell ${first} and ${second} apart on ${shared}.`;
  const [least, most] = [low, high]
    .map((end) => Math.round(Math.sign(difference) * end * 100))
    .sort((a, b) => a - b);
  const ranking = difference > 0 ? `${first} beats ${second}` : `${second} beats ${first}`;
  return `${ranking} by ${Math.round(Math.abs(difference) * 100)} points (${least} to ${most}) on ${shared}.`;
}

/** Every two arms that share tasks. Only first plays count, so that pairs are independent. */
export function compareArms(infos: ArmInfo[], episodes: CollapseSummary[]): Comparison[] {
  const scored = episodes.filter(wasScored);
  const indices = range(infos.length);
  const tasks = indices.map(
    (index) =>
      new Map(
        firstPlays(scored.filter(({ arm }) => arm === index)).map((episode) => [
          taskKey(episode),
          episode,
        ]),
      ),
  );
  const results = cross(indices, indices)
    .filter(([a, b]) => a < b)
    .flatMap((arms) => {
      const pairs = [...at(tasks, arms[0])].flatMap(([key, first]) => {
        const second = at(tasks, arms[1]).get(key);
        return second ? { first, second } : [];
      });
      if (pairs.length === 0) return [];
      const split = pairs.filter(({ first, second }) => succeeded(first) !== succeeded(second));
      const onlyFirst = split.filter(({ first }) => succeeded(first)).length;
      const onlySecond = split.length - onlyFirst;
      const disagreements: Comparison['disagreements'] = split
        .slice(0, DISAGREEMENTS_LISTED)
        .map(({ first, second }) => ({
          sc: first.task.sc,
          dd: first.task.dd,
          seed: first.task.seed ?? '',
          episodes: [first.id, second.id],
          winner: succeeded(first) ? first.arm : second.arm,
        }));
      return {
        arms,
        pairs: pairs.length,
        onlyFirst,
        onlySecond,
        ...pairedDifference(onlyFirst, onlySecond, pairs.length),
        disagreements,
      };
    });
  const adjusted = adjustForMany(results.map(({ p }) => p));
  return results.map((result, index) => {
    const comparison = { ...result, p: at(adjusted, index) };
    const caveats = result.arms.map((own) =>
      describeOverflows(
        episodes.filter(({ arm }) => arm === own),
        at(infos, own).name,
      ),
    );
    return {
      ...comparison,
      finding: [findingOf(comparison, infos), ...caveats].filter(Boolean).join(' '),
    };
  });
}
