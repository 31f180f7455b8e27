/** Cells from the Effective State Load report: deepseek-v4-flash, 10 episodes a cell, 40 steps. */

export const PUBLISHED_SOURCE =
  'Effective State Load report (pixiiidust/pixi-wiki, 2026-07-05), deepseek-v4-flash';

export const PUBLISHED_IDS = ['phase1', 'dd-gate', 'phase3'] as const;

export interface Published {
  title: string;
  cells: { sc: number; dd: number; successes: number; n: number }[];
}

function surface(title: string, dds: number[], successesBySc: Record<number, number[]>): Published {
  const cells = Object.entries(successesBySc).flatMap(([sc, row]) =>
    row.map((successes, index) => ({ sc: Number(sc), dd: dds[index] ?? 0, successes, n: 10 })),
  );
  return { title, cells };
}

export const PUBLISHED: Record<(typeof PUBLISHED_IDS)[number], Published> = {
  phase1: surface('Phase 1, on the puzzle', [1, 2, 4, 6], {
    5: [10, 10, 10, 10],
    10: [10, 10, 10, 10],
    15: [10, 10, 10, 9],
    20: [10, 10, 9, 7],
    25: [10, 10, 7, 4],
    40: [1, 3, 0, 0],
  }),
  'dd-gate': surface('The DD gate, on its own ToolDAG-B', [1, 2, 3, 4, 5, 6], {
    20: [10, 10, 1, 0, 0, 0],
  }),
  phase3: surface('Phase 3, on its own ToolDAG-B', [1, 2, 4, 6], {
    5: [10, 10, 10, 10],
    10: [10, 10, 10, 10],
    20: [10, 10, 0, 0],
    40: [10, 0, 0, 0],
  }),
};
