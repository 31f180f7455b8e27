import { randomNormal } from 'd3';
import { at, Random } from '../../../core/random';
import { dot } from './dot';
import { DIMENSIONS, BoundaryModel, type Frame } from './model';
import { PooledTrials } from './pooled-trials';
import type { Trials } from './types';

const PARTICLES = 600;
/** The particles are renewed before their effective number falls below this share of them. */
const MIN_EFFECTIVE = 0.5;
/** A renewal goes on until the mean particle has moved this often, or the sweeps run out. */
const MOVES = 3;
const MAX_SWEEPS = 16;
const EVEN: Float64Array = new Float64Array(PARTICLES).fill(1 / PARTICLES);

/** Weighted draws from the posterior. The weights sum to 1. */
export interface PosteriorSamples {
  models: BoundaryModel[];
  weights: Float64Array;
}

interface Particle {
  draws: number[];
  model: BoundaryModel;
  /** The log density given the trials absorbed before the current batch, up to a constant. */
  settled: number;
  /** The log likelihood of the current batch. */
  fresh: number;
}

function logPrior(draws: number[]): number {
  return draws.reduce((total, draw) => total - (draw * draw) / 2, 0);
}

function effectiveShare(weights: Float64Array): number {
  return 1 / dot(weights, weights) / weights.length;
}

/**
 * Sequential Monte Carlo over boundary models. Trials are let in by degrees, and the particles are resampled
 * and moved whenever their weights grow uneven, so they stay varied however strong the data.
 */
export class BoundaryPosterior {
  private readonly random = Random.seeded('surface');
  private readonly absorbed: PooledTrials;
  private particles: Particle[];
  private weights = EVEN;

  constructor(readonly frame: Frame) {
    this.absorbed = new PooledTrials(frame);
    const normal = randomNormal.source(() => this.uniform())();
    this.particles = Array.from({ length: PARTICLES }, () => {
      const draws = Array.from({ length: DIMENSIONS }, normal);
      return { draws, model: new BoundaryModel(draws, frame), settled: logPrior(draws), fresh: 0 };
    });
  }

  /** A snapshot, which later trials leave as it is. */
  get samples(): PosteriorSamples {
    return { models: this.particles.map(({ model }) => model), weights: this.weights };
  }

  absorb(trials: Trials[]): void {
    const batch = new PooledTrials(this.frame);
    for (const each of trials) batch.add(each);
    if (batch.isEmpty) return;
    for (const particle of this.particles) particle.fresh = batch.logLikelihood(particle.model);
    // No share of such a batch is ever bearable, so the loop below would not end.
    if (!Number.isFinite(at(this.particles, 0).fresh))
      throw new RangeError('A surface needs positive SCs and finite counts');

    for (let left = 1; left > 0;) {
      const share = this.bearableShare(left);
      this.weights = this.reweighted(share);
      left -= share;
      if (left > 0) this.renew(batch, 1 - left);
    }
    for (const particle of this.particles) particle.settled += particle.fresh;
    for (const each of trials) this.absorbed.add(each);
  }

  private uniform(): number {
    return this.random.uint32() / 2 ** 32;
  }

  private reweighted(share: number): Float64Array {
    let [best, total] = [-Infinity, 0];
    for (const { fresh } of this.particles) best = Math.max(best, fresh);
    const weights = this.weights.slice();
    for (let i = 0; i < PARTICLES; i++) {
      const fresh = this.particles[i]?.fresh ?? best;
      total += weights[i] = (weights[i] ?? 0) * Math.exp(share * (fresh - best));
    }
    for (let i = 0; i < PARTICLES; i++) weights[i] = (weights[i] ?? 0) / total;
    return weights;
  }

  /** How much of the batch, up to `left`, the weights can take before a renewal is due. */
  private bearableShare(left: number): number {
    const bears = (share: number): boolean =>
      effectiveShare(this.reweighted(share)) >= MIN_EFFECTIVE;
    if (bears(left)) return left;
    // The answer may be a billionth of the batch, so the bisection is of its logarithm.
    let [low, high] = [-32, 0];
    while (high - low > 0.2) {
      const middle = (low + high) / 2;
      if (bears(left * Math.exp(middle))) low = middle;
      else high = middle;
    }
    return left * Math.exp(low);
  }

  private renew(batch: PooledTrials, exponent: number): void {
    this.resample();
    let moves = 0;
    for (let sweep = 0; sweep < MAX_SWEEPS && moves < MOVES * PARTICLES; sweep++) {
      this.particles.forEach((particle, index) => {
        const draws = this.propose(particle.draws);
        const model = new BoundaryModel(draws, this.frame);
        const settled = logPrior(draws) + this.absorbed.logLikelihood(model);
        const fresh = batch.logLikelihood(model);
        const gain = settled - particle.settled + exponent * (fresh - particle.fresh);
        if (this.uniform() >= Math.exp(gain)) return;
        this.particles[index] = { draws, model, settled, fresh };
        moves++;
      });
    }
  }

  /** Systematic resampling, which adds less noise than independent draws. */
  private resample(): void {
    const { particles, weights } = this;
    const offset = this.uniform();
    let [source, reached] = [0, weights[0] ?? 0];
    this.particles = particles.map((_, index) => {
      while (reached < (index + offset) / PARTICLES && source < PARTICLES - 1)
        reached += weights[++source] ?? 0;
      return { ...at(particles, source) };
    });
    this.weights = EVEN;
  }

  /** Differential evolution: the gap between two particles has the posterior's scale and shape. */
  private propose(draws: number[]): number[] {
    const from = this.particles[this.random.uint32() % PARTICLES]?.draws ?? draws;
    const to = this.particles[this.random.uint32() % PARTICLES]?.draws ?? draws;
    // Half of the proposals move only some of the draws, each chosen by one bit.
    const mask = this.uniform() < 0.5 ? -1 : this.random.uint32();
    const scale = 0.15 + 0.85 * this.uniform() ** 2;
    const moved = draws.slice();
    for (let i = 0; i < DIMENSIONS; i++)
      if ((mask >> i) & 1) moved[i] = (draws[i] ?? 0) + scale * ((to[i] ?? 0) - (from[i] ?? 0));
    return moved;
  }
}
