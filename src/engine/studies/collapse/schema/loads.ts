/** Loads, compared and in words. */
import { whole } from '../../../core/schema/words';

interface Load {
  sc: number;
  dd: number;
}

/** Success only falls with load, so what fails at `other` fails here too. */
export const isAsHardAs = (load: Load, other: Load): boolean =>
  load.sc >= other.sc && load.dd >= other.dd;

/** The place to which a size is given. A world's sizes are whole and at least 5, but an import may have any. */
export const unitOf = (sc: number): number =>
  sc >= 5 || sc <= 0 ? 1 : 10 ** (Math.floor(Math.log10(sc)) - 1);

export function sizeText(sc: number, round = Math.round): string {
  const unit = unitOf(sc);
  const rounded = round(Number((sc / unit).toPrecision(12))) * unit;
  return unit === 1 ? whole(rounded) : String(Number(rounded.toPrecision(3)));
}

export function conditionsText(dd: number): string {
  return `${dd} condition${dd === 1 ? '' : 's'} at once`;
}

export function loadText({ sc, dd }: Load): string {
  return `${sizeText(sc, Math.floor)} things to track with ${conditionsText(dd)}`;
}
