import { sum } from 'd3';
import { at } from '../../../core/random';
import type { Entry, Estimates, Guess } from '../../../core/schema/entry';
import type { Lesson } from '../../../core/schema/lesson';
import { guess } from '../../../playbook/estimates';
import { parameterOf, type ScienceId } from '../../../playbook/schema/parameters';
import { SCIENCES } from '../schema/science';
import { CURVE_POINTS, type Assessor, type Curve, type Method } from '../worlds/contracts';
import { lessonFrom, splitObservations } from './observations';
import type { Experience, MemoryStore } from './store';

const FLAT: Curve = new Float64Array(CURVE_POINTS).fill(1 / CURVE_POINTS);
/** Keeps one episode from ruling a value out for ever. */
const LEAST_LIKELIHOOD = 1e-12;

/** The median, which a small chance of a change does not drag, and the sd about it. */
function guessFrom(belief: Curve, [low, high]: [number, number]): Guess {
  const step = (high - low) / (CURVE_POINTS - 1);
  let [point, below] = [0, 0];
  while (point < CURVE_POINTS - 1 && below + (belief[point] ?? 0) < 0.5)
    below += belief[point++] ?? 0;
  const isEdge = point === 0 || point === CURVE_POINTS - 1;
  const middle = isEdge ? point : point - 0.5 + (0.5 - below) / at(belief, point);
  const variance = sum(belief, (mass, other) => mass * ((other - middle) * step) ** 2);
  return guess(low + middle * step, variance);
}

/**
 * A posterior for each parameter, and so for each condition, filtered over the episodes. In its robust
 * form the world may change before any episode, at a rate that is learned as it goes.
 */
export class HierarchicalMemory implements MemoryStore {
  private readonly beliefs = new Map<string, Curve>();
  private readonly assessor: Assessor;
  /** Soft counts, which start from a faint prior. */
  private readonly episodes = { changed: 0.1, all: 5 };

  constructor(
    private readonly isRobust: boolean,
    private readonly world: ScienceId,
    private readonly method: Method,
  ) {
    this.assessor = method.assessor(isRobust);
  }

  absorb({ trials }: Experience): Lesson {
    const { target } = SCIENCES[this.world];
    const changeRate = this.isRobust ? this.episodes.changed / this.episodes.all : 0;
    const expectedOf = (name: string): Curve =>
      (this.beliefs.get(name) ?? FLAT).map(
        (mass) => (1 - changeRate) * mass + changeRate / CURVE_POINTS,
      );
    const { curves, doubt } = this.assessor.weigh(trials, expectedOf(target));

    for (const [name, curve] of Object.entries(curves)) {
      const area = sum(curve);
      if (area === 0) continue;
      const floor = area * LEAST_LIKELIHOOD;
      const joint = expectedOf(name).map((mass, point) => mass * ((curve[point] ?? 0) + floor));
      const evidence = sum(joint);
      this.beliefs.set(
        name,
        joint.map((mass) => mass / evidence),
      );
      if (name !== target) continue;
      this.episodes.changed += (changeRate * area) / CURVE_POINTS / evidence;
      this.episodes.all += 1;
    }
    const observations = splitObservations(trials, this.world, this.method);
    return {
      ...lessonFrom(observations, this.world),
      ...(doubt && { rejected: doubt }),
      held: this.estimates(),
      deltas: [],
    };
  }

  estimates(): Estimates {
    const guesses = Array.from(this.beliefs, ([name, belief]) => {
      return [name, guessFrom(belief, parameterOf(this.world, name).range)] as const;
    });
    return Object.fromEntries(guesses);
  }

  entries(): Entry[] {
    return [];
  }
}
