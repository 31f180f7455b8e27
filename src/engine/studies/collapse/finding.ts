import { counted } from '../../core/schema/words';
import type { ArmReport, Crossing } from './schema/report';

type Located = Crossing & Record<'sc' | 'low' | 'high', number>;

const isLocated = (crossing: Crossing): crossing is Located =>
  ![crossing.sc, crossing.low, crossing.high].includes(null);
const bandOf = ({ low, high }: Located): string => `(${Math.floor(low)}–${Math.ceil(high)})`;

/** The result in one sentence, claiming no more than the bands allow. */
export function findingOf(
  arm: Pick<ArmReport, 'n' | 'successes' | 'cells' | 'boundary' | 'misfits'>,
): string {
  const { n, successes, cells, boundary, misfits } = arm;
  if (n === 0) return 'No episode has been scored yet.';
  const tally = `${successes} of ${counted(n, 'episode')} succeeded`;
  const sizes = cells.filter((cell) => cell.n > 0).map(({ sc }) => sc);
  if (sizes.length === 1) return `${tally}.`;
  const doubt =
    misfits > 0
      ? ` But the fit contradicts ${counted(misfits, 'cell')}, so read the cells themselves.`
      : '';

  const located = boundary.filter(isLocated);
  const [first, last] = [located[0], located.at(-1)];
  if (first && last) {
    const opening = `Success falls to half at about ${Math.round(first.sc)} things to track ${bandOf(first)} with ${counted(first.dd, 'condition')} at once`;
    return `${opening}${first === last ? '' : `, and at about ${Math.round(last.sc)} ${bandOf(last)} with ${last.dd}`}.${doubt}`;
  }

  const surely = (side: Crossing['beyond']): boolean =>
    misfits === 0 &&
    boundary.every(({ beyond, low, high }) => beyond === side && low === null && high === null);
  if (surely('above')) return `No collapse up to ${Math.max(...sizes)} things to track: ${tally}.`;
  if (surely('below'))
    return `Success is under half even at ${Math.min(...sizes)} things to track: ${tally}.`;
  return `Cannot tell yet where success falls to half: ${tally}.${doubt}`;
}
