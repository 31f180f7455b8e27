import { counted } from '../../core/schema/words';
import { withdrawalsText } from './analysis/confirmations';
import { liesSurely } from './analysis/no-cliff';
import { conditionsText, sizeText } from './schema/loads';
import type { ArmReport, Crossing, OperatingPoint } from './schema/report';

type Located = Crossing & Record<'sc' | 'low' | 'high', number>;

const isLocated = (crossing: Crossing): crossing is Located =>
  ![crossing.sc, crossing.low, crossing.high].includes(null);
const bandOf = ({ low, high }: Located): string =>
  `(${sizeText(low, Math.floor)}–${sizeText(high, Math.ceil)})`;

type Result = Pick<
  ArmReport,
  'n' | 'successes' | 'cells' | 'boundary' | 'misfits' | 'noCliff' | 'fullWindow'
>;

const tallyOf = ({ n, successes }: Result): string =>
  `${successes} of ${counted(n, 'episode')} succeeded`;

/** The result in one sentence, claiming no more than the bands allow, and then what kept it from larger sizes. */
export function findingOf(arm: Result, point: OperatingPoint): string {
  const { fullWindow } = arm;
  const result = point.withdrawn.length > 0 ? afterWithdrawals(arm, point) : boundaryInWords(arm);
  return fullWindow
    ? `${result} The context window was full in ${counted(fullWindow.episodes, 'episode')}, from SC ${sizeText(fullWindow.from)}. That is a limit of length, and does not count as collapse.`
    : result;
}

/** The warning leads, and what the run alone showed follows as no more than that. */
function afterWithdrawals(arm: Result, point: OperatingPoint): string {
  const warning = withdrawalsText(point).join(' ');
  if (arm.cells.length === 1) return warning;
  const own =
    arm.noCliff || arm.boundary.some(isLocated)
      ? boundaryInWords(arm).replace(/^./, (letter) => letter.toLowerCase())
      : `${tallyOf(arm)}.`;
  return `${warning} In this run alone, ${own}`;
}

function boundaryInWords(arm: Result): string {
  const { n, cells, boundary, misfits, noCliff } = arm;
  if (n === 0) return 'No episode has been scored yet.';
  const tally = tallyOf(arm);
  const sizes = cells.filter((cell) => cell.n > 0).map(({ sc }) => sc);
  if (sizes.length === 1) return `${tally}.`;
  const doubt =
    misfits > 0
      ? ` But the fit contradicts ${counted(misfits, 'cell')}, so trust their own counts over it.`
      : '';

  const located = boundary.filter(isLocated);
  const [first, last] = [located[0], located.at(-1)];
  if (first && last) {
    const opening = `Success falls to half at about ${sizeText(first.sc)} things to track ${bandOf(first)} with ${conditionsText(first.dd)}`;
    return `${opening}${first === last ? '' : `, and at about ${sizeText(last.sc)} ${bandOf(last)} with ${last.dd}`}.${doubt}`;
  }

  if (noCliff) {
    const beyond = sizes.some((size) => size > noCliff.sc)
      ? ' Larger sizes have too few episodes to tell.'
      : '';
    return `No cliff up to SC ${sizeText(noCliff.sc)}: ${tally}. With that many things to track and ${conditionsText(noCliff.dd)}, the fit says that success is at least ${Math.floor(noCliff.low * 100)}% (${counted(noCliff.tasks, 'task')} played).${beyond}`;
  }
  if (misfits === 0 && liesSurely('below', boundary))
    return `Success is under half even at ${Math.min(...sizes)} things to track: ${tally}.`;
  return `Cannot tell yet where success falls to half: ${tally}.${doubt}`;
}
