import { PUBLISHED, type Published } from '../../../../engine/studies/collapse/schema/published';
import type { ArmReport, Cell, Crossing } from '../../../../engine/studies/collapse/schema/report';
import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
import type { Run } from '../../../../engine/studies/schema/run';
import type { Table } from '../../../charts/table';
import { interval } from '../../../wording';
import './surface.css';

export type ShownCell = Omit<Cell, 'costPerSuccess' | 'retryInflation'>;

export interface SurfaceProps {
  cells: ShownCell[];
  boundary: Crossing[];
  /** The success rate that `boundary` stands for. */
  level?: number;
  overlay?: Published;
  linkTo?: (cell: ShownCell) => string;
  selected?: { sc: number; dd: number };
  rowHeight?: number;
}

export function levelsOf(values: number[]): number[] {
  return [...new Set(values)].sort((a, b) => a - b);
}

/** Whether cells are too many or too gappy to draw as a grid. */
export function isScattered(cells: ShownCell[]): boolean {
  const [columns, rows] = [
    new Set(cells.map(({ sc }) => sc)).size,
    new Set(cells.map(({ dd }) => dd)).size,
  ];
  return columns > 16 || cells.length < (columns * rows) / 2;
}

export function labelOf(cell: ShownCell): string {
  const { sc, dd, n, successes, notScored } = cell;
  return `SC ${sc}, DD ${dd}: ${successes} of ${n} succeeded, 95% interval ${interval(cell)}, ${notScored} not scored`;
}

export function tableOfCells(cells: ShownCell[]): Table {
  return {
    title: 'Success by load',
    columns: ['Load', 'Successes', '95% interval', 'Not scored'],
    rows: () =>
      cells.map((cell) => [
        `SC ${cell.sc}, DD ${cell.dd}`,
        `${cell.successes} of ${cell.n}`,
        cell.n > 0 ? interval(cell) : '–',
        String(cell.notScored),
      ]),
  };
}

/** What a run's arm gives its figure. */
export function surfaceOf(
  { spec }: Pick<Run<CollapseSpec>, 'spec'>,
  arm: ArmReport,
  level = spec?.level ?? 0.5,
): SurfaceProps & { isAdaptive: boolean } {
  const contour = arm.contours.find((candidate) => candidate.level === level);
  return {
    cells: arm.cells,
    boundary: contour?.crossings ?? arm.boundary,
    level: contour?.level,
    overlay: spec?.overlay && PUBLISHED[spec.overlay],
    isAdaptive: spec?.search === 'adaptive',
  };
}
