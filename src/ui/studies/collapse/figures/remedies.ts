import type { ArmReport } from '../../../../engine/studies/collapse/schema/report';
import type { Chart } from '../../../charts/chart';
import { to } from '../../../router.svelte';
import { percent } from '../../../wording';
import { labelOf, levelsOf } from './surface';

export function densitiesOf(arms: ArmReport[]): number[] {
  return levelsOf(arms.flatMap(({ cells }) => cells.map(({ dd }) => dd)));
}

/** Every arm's success against size, at one density: by default the highest. */
export function remediesFigure(
  id: string,
  arms: ArmReport[],
  dd = densitiesOf(arms).at(-1),
): { chart: Chart; caption: string } {
  const sizes = levelsOf(arms.flatMap(({ cells }) => cells.map(({ sc }) => sc)));
  const lines = arms.map(({ name, cells }, arm) => ({
    label: name,
    hue: arm,
    points: cells
      .filter((cell) => cell.dd === dd && cell.n > 0)
      .map((cell) => ({
        x: cell.sc,
        y: cell.successes / cell.n,
        low: cell.low,
        high: cell.high,
        text: `${name}, ${labelOf(cell)}.`,
        href: to.run(id, { view: 'result', arm, sc: cell.sc, dd }),
      })),
  }));
  return {
    chart: {
      title: `Success by things to track, at DD ${dd}`,
      x: {
        label: 'Things to track (SC)',
        isLog: true,
        covers: sizes,
        ...(sizes.length <= 10 && { ticks: sizes }),
      },
      y: { label: 'Success', covers: [0, 1], format: percent },
      isDotted: true,
      isDodged: true,
      lines,
    },
    caption: `Each point is one cell at DD ${dd}, with its 95% interval. Every arm plays the same tasks, and is drawn a little aside so that none hides another.`,
  };
}
