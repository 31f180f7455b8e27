import { area, extent, line, scaleLinear, scaleLog } from 'd3';
import { pointsOf, spread, type Axis, type Chart, type Point } from './chart';

const [LEFT, TOP, BOTTOM, INSET] = [42, 28, 40, 8];
const DODGE = 5;
const [CHARACTER_WIDTH, LABEL_HEIGHT, LEADER] = [7.6, 15, 16];

/** Between the two rows of one label. */
export const ROW_HEIGHT = 13;

export interface Tick {
  at: number;
  text: string;
}

export interface Layout {
  left: number;
  right: number;
  top: number;
  floor: number;
  xTicks: Tick[];
  yTicks: Tick[];
  /** At the end of each guide and line that has a point. A guide has no hue. */
  labels: { rows: string[]; hue?: number; x: number; y: number; leader: string }[];
  place(point: Point): [number, number];
  line(points: Point[]): string | null;
  band(points: Point[]): string | null;
  whiskers(points: Point[]): string;
  /** One path with a shape at each point. The shape is in relative commands. */
  marks(points: Point[], shape: string): string;
}

function domainOf({ covers = [] }: Axis, values: (number | null | undefined)[]): number[] {
  const [low = 0, high = 1] = extent([...covers, ...values], (value) => value);
  return low < high ? [low, high] : [low * 0.5, low * 1.5 + 1].sort((a, b) => a - b);
}

export function shortened(text: string, most: number): string {
  const half = Math.floor((most - 1) / 2);
  return text.length > most ? `${text.slice(0, most - 1 - half)}…${text.slice(-half)}` : text;
}

/** A label on as many as two rows of `most` characters, broken at a space where there is one. */
export function rowsOfLabel(text: string, most: number): string[] {
  const space = text.lastIndexOf(' ', most);
  return text.length <= most || space < 1
    ? [shortened(text, most)]
    : [text.slice(0, space), shortened(text.slice(space + 1), most)];
}

/** How many pixels aside each point is drawn. None is further than the inset. */
function shiftsOf({ isDodged, lines }: Chart): Map<Point, number> {
  const gap = isDodged ? Math.min(DODGE, (2 * INSET) / (lines.length - 1)) : 0;
  const middle = (lines.length - 1) / 2;
  return new Map(
    lines.flatMap(({ points }, index) =>
      points.map((point) => [point, gap * (index - middle)] as const),
    ),
  );
}

export function layOut(chart: Chart, width: number, height: number): Layout {
  const series = [...(chart.guides ?? []), ...chart.lines];
  const all = series.flatMap(pointsOf);
  const longest = Math.max(4, ...series.map(({ label }) => label.length));
  const characters = Math.min(longest, Math.max(13, Math.floor((width * 0.3) / CHARACTER_WIDTH)));
  const [right, floor] = [width - LEADER - characters * CHARACTER_WIDTH, height - BOTTOM];

  const [xs, ys] = [all.map(({ x }) => x), all.flatMap(({ y, low, high }) => [y, low, high])];
  const x = chart.x.isLog ? scaleLog() : scaleLinear();
  x.domain(domainOf(chart.x, xs));
  const dodge = chart.isDodged ? INSET : 0;
  x.range([LEFT + INSET, right - dodge]);
  const y = scaleLinear(domainOf(chart.y, ys), [floor, TOP]).nice(5);
  const shifts = shiftsOf(chart);
  const across = (point: Point): number => x(point.x) + (shifts.get(point) ?? 0);
  const place = (point: Point): [number, number] => [across(point), y(point.y ?? 0)];
  const hasInterval = ({ low, high }: Point): boolean =>
    typeof low === 'number' && typeof high === 'number';

  const ends = series.flatMap((one) => {
    const end = one.points.findLast((point) => point.y !== null);
    return end
      ? {
          ...one,
          end: [x(end.x) + dodge, y(end.y ?? 0)] as const,
          rows: rowsOfLabel(one.label, characters),
        }
      : [];
  });
  const tallest = Math.max(1, ...ends.map(({ rows }) => rows.length));
  const heights = spread(
    ends.map(({ end }) => end[1]),
    LABEL_HEIGHT + ROW_HEIGHT * (tallest - 1),
    TOP - 10,
    floor,
  );
  const xValues =
    chart.x.ticks ?? x.ticks(Math.max(2, (right - LEFT) / 70)).filter(Number.isInteger);

  return {
    left: LEFT,
    right,
    top: TOP,
    floor,
    xTicks: xValues.map((value) => ({ at: x(value), text: (chart.x.format ?? String)(value) })),
    yTicks: (chart.y.ticks ?? y.ticks(5)).map((value) => ({
      at: y(value),
      text: (chart.y.format ?? y.tickFormat(5))(value),
    })),
    labels: ends.map(({ end: [endX, endY], ...one }, index) => ({
      rows: one.rows,
      hue: 'hue' in one ? (one.hue as number) : undefined,
      x: endX + LEADER,
      y: heights[index] ?? 0,
      leader: `M${endX + 4},${endY}L${endX + LEADER - 3},${heights[index]}`,
    })),
    place,
    line: line<Point>()
      .defined((point) => point.y !== null)
      .x(across)
      .y((point) => y(point.y ?? 0)),
    band: area<Point>()
      .defined(hasInterval)
      .x((point) => x(point.x))
      .y0(({ low }) => y(low ?? 0))
      .y1(({ high }) => y(high ?? 0)),
    whiskers: (points) =>
      points
        .filter(hasInterval)
        .map((point) => `M${across(point)},${y(point.low ?? 0)}V${y(point.high ?? 0)}`)
        .join(''),
    marks: (points, shape) =>
      points
        .filter((point) => point.y !== null)
        .map((point) => `M${place(point).map((value) => value.toFixed(1))}${shape}`)
        .join(''),
  };
}
