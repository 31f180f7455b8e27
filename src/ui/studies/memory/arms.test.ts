import { expect, test } from 'vitest';
import { kOfN } from '../../../engine/stats/shares';
import { labelled, sounderThan } from './arms';

const WRONG = { none: [0, 0], consolidation: [19, 2], playbook: [0, 20], hierarchical: [1, 1] };
const arms = labelled(
  ['trap', 'change'].flatMap((scenario, place) =>
    Object.entries(WRONG).map(([memory, counts]) => ({
      name: `${memory}, ${scenario}`,
      memory,
      scenario,
      wrong: kOfN(counts[place], 20),
    })),
  ),
);

test("the memory to save is the best over all scenarios, and not one scenario's winner", () => {
  expect(arms.slice(0, 4).map((arm) => sounderThan(arm, arms)?.name)).toEqual([
    undefined,
    'hierarchical, trap',
    'hierarchical, trap',
    undefined,
  ]);
});
