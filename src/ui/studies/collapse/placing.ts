import type { Crossing } from '../../../engine/studies/collapse/schema/report';

/** So many traces met this load. */
export interface Mark {
  sc: number;
  dd: number;
  n: number;
}

export type Side = 'within' | 'beyond' | 'unsure';

/**
 * On which side of a boundary's band a load lies. Success only falls with load, so a line at a greater DD
 * can vouch for a load, and one at a lesser DD can condemn it. `sizes` are the ends of the tested range.
 */
export function sideOf(
  { sc, dd }: Omit<Mark, 'n'>,
  line: Crossing[],
  [smallest, largest]: [number, number],
): Side {
  const isSafe = ({ low, beyond }: Crossing): boolean =>
    sc <= (low ?? (beyond === 'above' ? largest : 0));
  const isPast = ({ high, beyond }: Crossing): boolean =>
    sc >= (high ?? (beyond === 'below' ? smallest : Infinity));
  if (line.some((crossing) => crossing.dd >= dd && isSafe(crossing))) return 'within';
  return line.some((crossing) => crossing.dd <= dd && isPast(crossing)) ? 'beyond' : 'unsure';
}
