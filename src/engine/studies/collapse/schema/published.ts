/** Figures from the Effective State Load report: deepseek-v4-flash, 10 episodes a cell, 40 steps. */
import type { WorldId } from './task';

export const PUBLISHED_SOURCE =
  'Effective State Load report (pixiiidust/pixi-wiki, 2026-07-05), deepseek-v4-flash';

export const PUBLISHED_URL =
  'https://github.com/pixiiidust/pixi-wiki/blob/6263d4fb9a75fee18b49341c631a2a092f4ba86e/wiki/agent-workflows/assets/reports/esl-full-report.html';

export const PUBLISHED_IDS = ['phase1', 'dd-gate', 'phase3'] as const;
export type PublishedId = (typeof PUBLISHED_IDS)[number];

export interface Published {
  title: string;
  task: string;
  /** What its cells show, in our words. */
  reading: string;
  /** Spearman's correlation of each measure of load with failure, as the report gives it. */
  correlations: [measure: string, spearman: number][];
  cells: { sc: number; dd: number; successes: number; n: number }[];
}

function cellsOf(dds: number[], successesBySc: Record<number, number[]>): Published['cells'] {
  return Object.entries(successesBySc).flatMap(([sc, row]) =>
    row.map((successes, index) => ({ sc: Number(sc), dd: dds[index] ?? 0, successes, n: 10 })),
  );
}

const TOOL_TASK = 'The agent chains tool calls, each with exactly the right inputs.';

export const PUBLISHED: Record<PublishedId, Published> = {
  phase1: {
    title: 'Phase 1, on the puzzle',
    task: 'The agent moves through rooms, fetching items and setting switches.',
    reading:
      'Size matters most: success holds up to 15 things to track, and is nearly gone at 40 however few the conditions.',
    correlations: [
      ['SC × DD^0.48', 0.858],
      ['Tokens', 0.857],
      ['SC + DD', 0.806],
      ['SC × DD', 0.781],
      ['SC', 0.746],
      ['DD', 0.369],
    ],
    cells: cellsOf([1, 2, 4, 6], {
      5: [10, 10, 10, 10],
      10: [10, 10, 10, 10],
      15: [10, 10, 10, 9],
      20: [10, 10, 9, 7],
      25: [10, 10, 7, 4],
      40: [1, 3, 0, 0],
    }),
  },
  'dd-gate': {
    title: "The DD gate, on the authors' ToolDAG-B",
    task: TOOL_TASK,
    reading:
      'One more condition is enough: with 20 things to track, success collapses between 2 and 3.',
    correlations: [],
    cells: cellsOf([1, 2, 3, 4, 5, 6], { 20: [10, 10, 1, 0, 0, 0] }),
  },
  phase3: {
    title: "Phase 3, on the authors' ToolDAG-B",
    task: TOOL_TASK,
    reading:
      'Size and conditions multiply: in this grid every episode succeeds up to an ESL of 60, and none does from 80.',
    correlations: [
      ['SC × DD', 0.81],
      ['Tokens', 0.804],
      ['SC + DD', 0.746],
      ['SC', 0.663],
      ['DD', 0.422],
    ],
    cells: cellsOf([1, 2, 4, 6], {
      5: [10, 10, 10, 10],
      10: [10, 10, 10, 10],
      20: [10, 10, 0, 0],
      40: [10, 0, 0, 0],
    }),
  },
};

/** The published surface whose task is most like a world's. */
export function publishedFor(world: WorldId | undefined): PublishedId {
  return world === 'tool_dag_b' || world === 'workflow' ? 'phase3' : 'phase1';
}
