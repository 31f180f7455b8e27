import type { ArmReport, Crossing } from '../../schema/report';
import { counted } from '../../schema/words';

/** The result in one sentence, claiming no more than the bands allow. */
export function findingOf(arm: Pick<ArmReport, 'n' | 'successes' | 'cells' | 'boundary'>): string {
  const { n, successes, cells, boundary } = arm;
  if (n === 0) return 'No episode has been scored yet.';
  const tally = `${successes} of ${counted(n, 'episode')} succeeded`;

  const sizes = cells.filter((cell) => cell.n > 0).map(({ sc }) => sc);
  if (sizes.length === 1) return `${tally}.`;

  const located = boundary.filter(
    (crossing): crossing is Crossing & { sc: number } => crossing.sc !== null,
  );
  const [first, last] = [located[0], located.at(-1)];
  if (first && last) {
    const opening = `Success falls to half at about ${Math.round(first.sc)} things to track with ${counted(first.dd, 'condition')} at once`;
    return first === last
      ? `${opening}.`
      : `${opening}, and at about ${Math.round(last.sc)} with ${last.dd}.`;
  }

  const surely = (side: Crossing['beyond']): boolean =>
    boundary.every(({ beyond, low, high }) => beyond === side && low === null && high === null);
  if (surely('above')) return `No collapse up to ${Math.max(...sizes)} things to track: ${tally}.`;
  if (surely('below'))
    return `Success is under half even at ${Math.min(...sizes)} things to track: ${tally}.`;
  return `Cannot tell yet where success falls to half: ${tally}.`;
}
