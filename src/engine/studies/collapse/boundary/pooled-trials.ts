import type { Frame, BoundaryModel } from './model';
import type { Trials } from './types';

/** SCs within this share of the range are pooled, which bounds the work for imported data. */
const RESOLUTION = 1 / 256;

interface Cell {
  bin: number;
  /** The mean ln SC of its trials. */
  size: number;
  passes: number;
  failures: number;
}

/** Outcomes pooled by load, in the form in which a model is quickest to score. */
export class PooledTrials {
  private readonly rows: { depth: number; cells: Cell[] }[] = [];

  constructor(private readonly frame: Frame) {}

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  add({ sc, dd, successes, n }: Trials): void {
    if (n <= 0) return;
    const [size, depth] = [Math.log(sc), this.frame.depthOf(dd)];
    const bin = Math.round(size / (RESOLUTION * (this.frame.span || 1)));
    let row = this.rows.find((known) => known.depth === depth);
    if (!row) this.rows.push((row = { depth, cells: [] }));
    let cell = row.cells.find((known) => known.bin === bin);
    if (!cell) row.cells.push((cell = { bin, size, passes: 0, failures: 0 }));
    cell.passes += successes;
    cell.failures += n - successes;
    cell.size += ((size - cell.size) * n) / (cell.passes + cell.failures);
  }

  logLikelihood(model: BoundaryModel): number {
    let total = 0;
    for (const { depth, cells } of this.rows) {
      const threshold = model.thresholdAt(depth);
      for (const { size, passes, failures } of cells) {
        const chance = model.chance(size - threshold);
        if (passes > 0) total += passes * Math.log(chance);
        if (failures > 0) total += failures * Math.log(1 - chance);
      }
    }
    return total;
  }
}
