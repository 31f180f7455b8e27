/** Where the points of the main figure go, and their labels, no two of which share a line. */
import { scaleLinear } from 'd3';
import { spread } from '../../../charts/chart';
import { shortened } from '../../../charts/layout';
import type { ArmPoint } from './points';

const [LEFT, TOP, BOTTOM, INSET] = [42, 30, 40, 8];
const [CHARACTER_WIDTH, NARROW] = [6.6, 520];
export const LABEL_HEIGHT = 18;

export interface Placed extends ArmPoint {
  x: number;
  y: number;
  whiskers: string;
  text: string;
  textX: number;
  textY: number;
  leader: string;
}

export interface TradeOffLayout {
  left: number;
  right: number;
  top: number;
  floor: number;
  height: number;
  x(share: number): number;
  y(share: number): number;
  placed: Placed[];
}

/** It grows past `leastHeight` if the labels need the room. */
export function layOut(points: ArmPoint[], width: number, leastHeight: number): TradeOffLayout {
  const isNarrow = width < NARROW;
  const leader = isNarrow ? 16 : 34;
  const most = Math.floor((width * 0.38) / CHARACTER_WIDTH);
  const textOf = ({ label }: ArmPoint): string =>
    shortened(label.length > most || isNarrow ? label.replace(' without ', ' − ') : label, most);
  const widthOf = (point: ArmPoint): number => textOf(point).length * CHARACTER_WIDTH;

  const height = Math.max(leastHeight, TOP + BOTTOM + points.length * LABEL_HEIGHT);
  const [right, floor] = [width - leader - Math.max(60, ...points.map(widthOf)), height - BOTTOM];
  const x = scaleLinear([0, 1], [LEFT + INSET, right]);
  const y = scaleLinear([0, 1], [floor - INSET, TOP]);
  const marks = points
    .map((point) => {
      const { done, stopped } = point;
      const [atX, atY] = [x(done.k / done.n), y(stopped.k / stopped.n)];
      const whiskers = `M${x(done.low)},${atY}H${x(done.high)}M${atX},${y(stopped.low)}V${y(stopped.high)}`;
      return { ...point, x: atX, y: atY, whiskers, text: textOf(point) };
    })
    .sort((a, b) => a.x - b.x);

  // Useful gates crowd the right edge, so their labels stand in the margin. The rest keep theirs close.
  const isInside = (mark: (typeof marks)[number]): boolean => mark.x + widthOf(mark) < x(0.6);
  const placed = [true, false].flatMap((inside) => {
    const side = marks.filter((mark) => isInside(mark) === inside);
    const wanted = side.map((mark) => mark.y + (inside ? LABEL_HEIGHT * 0.8 : 0));
    const heights = spread(wanted, LABEL_HEIGHT, TOP - 10, floor - INSET);
    return side.map((mark, index): Placed => {
      const [textX, textY] = [inside ? mark.x + 10 : right + leader, heights[index] ?? 0];
      const bend = inside ? '' : `H${Math.max(mark.x, right + 4)}`;
      return { ...mark, textX, textY, leader: `M${mark.x},${mark.y}${bend}L${textX - 3},${textY}` };
    });
  });
  return {
    left: LEFT,
    right,
    top: TOP,
    floor,
    height,
    x,
    y,
    placed: placed.sort((a, b) => a.arm - b.arm),
  };
}
