/** What a line chart draws, and the geometry that needs no page. */
import type { Table } from './table';

export interface Point {
  x: number;
  /** Null breaks the line. */
  y: number | null;
  low?: number | null;
  high?: number | null;
  /** Read out when the point is pointed at. Without it, the point is only drawn. */
  text?: string;
  href?: string;
}

export interface Line {
  label: string;
  /** Picks its colour and its dashes. */
  hue: number;
  points: Point[];
  isUnjoined?: boolean;
  /** Observations, drawn beside the line as small rings. */
  rings?: Point[];
  /** Where observations were rejected. */
  crosses?: Point[];
}

/** A line to judge the others by, such as the truth or a baseline. */
export interface Guide {
  label: string;
  points: Point[];
  isStrong?: boolean;
}

export interface Axis {
  label: string;
  /** It is widened to hold every point. */
  covers?: number[];
  format?(value: number): string;
  ticks?: number[];
  isLog?: boolean;
}

export interface Chart {
  /** What it shows, for those who cannot see it. */
  title: string;
  x: Axis;
  y: Axis;
  lines: Line[];
  guides?: Guide[];
  /** What a point's `low` and `high` span. By default, a 95% interval. */
  bandLabel?: string;
  /** Whether each point has a dot and a whisker, where otherwise intervals make a band. */
  isDotted?: boolean;
  /** For lines that share their x values: each is drawn a little aside, so that equal results hide nothing. */
  isDodged?: boolean;
}

const COLOURS = 5;
const DASHES = ['none', '7 4', '10 3 2 3', '4 3', '2 4'];

/** Grey is for the first alone, since guides are grey too. */
export function strokeOf(hue: number): { colour: string; dashes: string | undefined } {
  if (hue === 0) return { colour: 'var(--hue-0)', dashes: DASHES.at(-1) };
  const [lap, place] = [Math.floor((hue - 1) / COLOURS), (hue - 1) % COLOURS];
  const pattern = Math.max(0, place - 1) + lap;
  return { colour: `var(--hue-${place + 1})`, dashes: DASHES[pattern % DASHES.length] };
}

export function pointsOf({ points, rings = [], crosses = [] }: Omit<Line, 'hue'>): Point[] {
  return [...points, ...rings, ...crosses].filter(({ y }) => y !== null);
}

/** Moves heights apart by `gap`, in their order, each crowd centred on where it wants to be. */
export function spread(heights: number[], gap: number, top: number, bottom: number): number[] {
  const order = heights.map((height, index) => ({ height, index }));
  order.sort((a, b) => a.height - b.height);
  const crowds: { start: number; size: number }[] = [];
  for (const { height } of order) {
    let crowd = { start: height, size: 1 };
    for (;;) {
      crowd.start = Math.max(top, Math.min(crowd.start, bottom - gap * (crowd.size - 1)));
      const above = crowds.at(-1);
      if (!above || above.start + above.size * gap <= crowd.start) break;
      crowds.pop();
      const size = above.size + crowd.size;
      const pulled = (crowd.start - above.size * gap) * crowd.size;
      crowd = { start: (above.start * above.size + pulled) / size, size };
    }
    crowds.push(crowd);
  }
  const placed = crowds.flatMap(({ start, size }) =>
    Array.from({ length: size }, (_, row) => start + row * gap),
  );
  const result = [...heights];
  order.forEach(({ index }, rank) => (result[index] = placed[rank] ?? top));
  return result;
}

/** A row for each point that is drawn: its line, its place, and its interval. */
function rowsOf({ x, y, lines, guides = [] }: Chart): string[][] {
  const say = ({ format }: Axis, value: number): string =>
    format?.(value) ?? String(Number(value.toPrecision(4)));
  return [...lines, ...guides].flatMap((line) => {
    const marked = 'hue' in line ? { observed: line.rings, rejected: line.crosses } : {};
    return Object.entries({ '': line.points, ...marked }).flatMap(([mark, points = []]) =>
      points.flatMap(({ x: across, y: up, low, high }) => {
        const band =
          typeof low === 'number' && typeof high === 'number'
            ? `${say(y, low)} to ${say(y, high)}`
            : '';
        return up === null
          ? []
          : [[mark ? `${line.label} (${mark})` : line.label, say(x, across), say(y, up), band]];
      }),
    );
  });
}

export function tableOfChart(chart: Chart): Table {
  const { title, x, y, bandLabel = '95% interval' } = chart;
  return { title, columns: ['Line', x.label, y.label, bandLabel], rows: () => rowsOf(chart) };
}
