import { bisectRight, cross, cumsum, greatest, range, sum } from 'd3';
import { at } from '../../../../core/random';
import type { Estimates, Guess } from '../../../../core/schema/entry';
import type { JsonObject } from '../../../../core/schema/json';
import { guess } from '../../../../playbook/estimates';
import type { ScienceView, Trial, Values } from '../../schema/science';
import type { Posterior } from '../contracts';
import { HARD_MISREAD, hintAccuracy, isWiredOn } from './circuit';

export const CHANCES = range(10).map((index) => (index + 0.5) / 10);
/** How often the light is misread, each with its prior. */
const MISREADS = [
  [0.002, 0.8],
  [0.15, 0.15],
  [HARD_MISREAD, 0.05],
] as const;

export interface Hypothesis {
  inverted: number;
  sticks: number;
  frees: number;
  misread: number;
  startedStuck: number;
}

const HYPOTHESES = cross([0, 1], CHANCES).flatMap(([inverted, sticks]) =>
  cross(CHANCES, MISREADS).flatMap(([frees, [misread, prior]]) =>
    [0, 1].map((startedStuck) => ({
      inverted,
      sticks,
      frees,
      misread,
      startedStuck,
      prior: prior * (startedStuck ? sticks : 1 - sticks),
    })),
  ),
);

/** The log-likelihood of a chance, from as many pseudo-observations as the remembered sd implies. */
function pseudoEvidence(known: Guess | undefined, chance: number, strength: number): number {
  if (!known) return 0;
  const mean = Math.min(0.99, Math.max(0.01, known.mean));
  const size = (strength * mean * (1 - mean)) / Math.max(known.sd, 0.01) ** 2;
  return size * (mean * Math.log(chance / mean) + (1 - mean) * Math.log((1 - chance) / (1 - mean)));
}

function wiringEvidence(known: Guess | undefined, inverted: number, strength: number): number {
  if (!known) return 0;
  const doubt = Math.min(0.5, Math.max(known.sd ** 2, 1e-6));
  const chance = Math.min(1 - doubt, Math.max(doubt, known.mean));
  return strength * Math.log(inverted ? chance : 1 - chance);
}

const entropyPart = (chance: number): number => (chance > 0 ? -chance * Math.log(chance) : 0);
const entropy = (chance: number): number => entropyPart(chance) + entropyPart(1 - chance);

/** Enumerates every combination of wiring, chances, sensor and relay. */
export class CircuitPosterior implements Posterior {
  private weights: number[];
  private cumulative: Float64Array | undefined;
  /** A jiggle always says when it works, so this much is known for sure. */
  private isFreed = false;

  constructor(
    remembered: Estimates = {},
    strength = 0,
    private readonly isHard = false,
  ) {
    const evidence = HYPOTHESES.map(
      ({ inverted, sticks, frees }) =>
        wiringEvidence(remembered.inverted, inverted, strength) +
        pseudoEvidence(remembered.sticks, sticks, strength) +
        pseudoEvidence(remembered.frees, frees, strength),
    );
    const best = Math.max(...evidence);
    // No memory is so sure that this episode could not overturn it.
    const weights = HYPOTHESES.map(({ prior, misread }, index) =>
      isHard && misread !== HARD_MISREAD
        ? 0
        : prior * Math.exp(Math.max(-200, at(evidence, index) - best)),
    );
    const total = sum(weights);
    this.weights = weights.map((weight) => weight / total);
  }

  expectation(of: (hypothesis: Hypothesis) => number): number {
    const { weights } = this;
    return HYPOTHESES.reduce(
      (total, hypothesis, index) => total + (weights[index] ?? 0) * of(hypothesis),
      0,
    );
  }

  observe({ result }: Trial): number | null {
    const likelihood = this.likelihoodOf(result);
    const chance = likelihood ? this.expectation(likelihood) : 0;
    if (!likelihood || chance === 0) return null;
    this.weights = HYPOTHESES.map(
      (hypothesis, index) => ((this.weights[index] ?? 0) * likelihood(hypothesis)) / chance,
    );
    this.cumulative = undefined;
    this.isFreed ||= result.freed === true;
    return -Math.log(chance);
  }

  estimates(): Estimates {
    const guesses = (['inverted', 'sticks', 'frees'] as const).map((name) => {
      const mean = this.expectation((hypothesis) => hypothesis[name]);
      return [
        name,
        guess(
          mean,
          this.expectation((other) => (other[name] - mean) ** 2),
        ),
      ] as const;
    });
    return Object.fromEntries(guesses);
  }

  sample(uniform: () => number): Values {
    this.cumulative ??= cumsum(this.weights);
    return at(HYPOTHESES, Math.min(HYPOTHESES.length - 1, bisectRight(this.cumulative, uniform())));
  }

  mostInformative({ opening, trials }: ScienceView): string {
    const results = [opening, ...trials.map(({ result }) => result)];
    const position = results.findLast((result) => 'switch_position' in result)?.switch_position;
    const inspections = results.filter((result) => 'hint' in result).length;
    const looking = { switch_position: position ?? 'off', light_on: true };
    const candidates: [action: string, result: JsonObject, cost: number][] = [
      ['flip_switch()', { ...looking, switch_position: position === 'on' ? 'off' : 'on' }, 1],
      ['observe_light()', looking, 1],
      ['jiggle_relay()', { freed: true }, 1],
      [
        'inspect_wires()',
        { suggests: 'inverted', inspection_count: Math.max(2, inspections + 1) },
        inspections === 0 ? 2 : 1,
      ],
    ];
    const allowed = candidates.filter(([action]) => !this.isHard || action !== 'inspect_wires()');
    const best = greatest(allowed, ([, result, cost]) => this.gainFrom(result) / cost);
    return best?.[0] ?? 'flip_switch()';
  }

  /** The mutual information between the hypotheses and whether this result comes. */
  private gainFrom(result: JsonObject): number {
    const likelihood = this.likelihoodOf(result) ?? (() => 0);
    return (
      entropy(this.expectation(likelihood)) -
      this.expectation((hypothesis) => entropy(likelihood(hypothesis)))
    );
  }

  private likelihoodOf(result: JsonObject): ((hypothesis: Hypothesis) => number) | undefined {
    const { light_on: seen, freed, suggests } = result;
    const isStuck = ({ startedStuck }: Hypothesis): boolean => startedStuck === 1 && !this.isFreed;
    const as = (happened: boolean, chance: number): number => (happened ? chance : 1 - chance);
    if (typeof seen === 'boolean') {
      return (hypothesis) => {
        const isOn = isWiredOn(result.switch_position === 'on', hypothesis.inverted);
        return as(seen !== (isOn && !isStuck(hypothesis)), hypothesis.misread);
      };
    }
    if (typeof freed === 'boolean')
      return (hypothesis) => as(freed, isStuck(hypothesis) ? hypothesis.frees : 0);
    if (typeof suggests !== 'string') return undefined;
    const accuracy = hintAccuracy(Number(result.inspection_count));
    return ({ inverted }) => as((suggests === 'inverted') === (inverted === 1), accuracy);
  }
}
