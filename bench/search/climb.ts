import { mean, range } from 'd3';
import { Random } from '../../src/engine/core/random';
import { NOTHING } from '../../src/engine/models/budget';
import { adaptivePhase } from '../../src/engine/studies/collapse/adaptive';
import { overviewOf } from '../../src/engine/studies/collapse/overview';
import { summarise } from '../../src/engine/studies/collapse/summary';
import { parseSpec } from '../../src/engine/studies/schema/spec';
import { DOMAIN, LEVEL, trueCrossing } from './score';
import { KINDS } from './truths';

const [SIZES, EPISODES_AN_ARM, IN_FLIGHT, MOST_STRETCH] = [[5, 2000], 80, 4, 40];

/** Plays the product's own search over SC 5 to 2,000, and scores each arm's crossings as its report gives them. */
function climbOnce(kind, seed, armCount) {
  const random = Random.seeded(`climb ${kind} ${seed}`);
  const truths = range(armCount).map(() => {
    const [truth, stretch] = [KINDS[kind](random), MOST_STRETCH ** random.fraction()];
    return ({ sc, dd }) => truth({ sc: sc / stretch, dd });
  });
  const spec = parseSpec({
    world: 'tool_dag_b',
    search: 'adaptive',
    sc: SIZES,
    dd: DOMAIN.dd,
    level: LEVEL,
    seed: random.uint32(),
    episodes: EPISODES_AN_ARM * armCount,
    arms: truths.map((_, arm) => ({ name: `arm ${arm}`, agent: { kind: 'idle' } })),
  });
  const phase = adaptivePhase(spec, []);
  const [ended, flying] = [[], []];
  const land = (planned) => {
    const isWon = random.fraction() < truths[planned.arm](planned.task);
    const outcome = { status: isWon ? 'success' : 'failure' };
    ended.push({ ...summarise(planned, []), outcome, steps: isWon ? 5 : 25 });
    phase.observe(ended.at(-1));
  };
  for (const planned of phase.episodes)
    if (flying.push(planned) === IN_FLIGHT) land(flying.shift());
  flying.forEach(land);

  const run = { spec, arms: spec.arms, ledger: { spent: NOTHING, held: NOTHING } };
  return overviewOf(run, ended).arms.flatMap(({ boundary, sizes }, arm) =>
    boundary.map(({ dd, sc, low, high, beyond }) => {
      const actual = trueCrossing(truths[arm], dd, SIZES);
      const from = low ?? (beyond === 'above' ? sizes[1] : 0);
      const to = high ?? (beyond === 'below' ? sizes[0] : Infinity);
      const estimate = sc ?? sizes[beyond === 'below' ? 0 : 1];
      return {
        isCovered: from <= actual && actual <= to,
        error: Math.abs(Math.log(estimate / actual)),
      };
    }),
  );
}

export function climb(kind, seeds, armCount) {
  const crossings = seeds.flatMap((seed) => climbOnce(kind, seed, armCount));
  return {
    error: mean(crossings, ({ error }) => error),
    coverage: mean(crossings, ({ isCovered }) => Number(isCovered)),
  };
}
