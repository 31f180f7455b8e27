import { randomNormal } from 'd3';
import { at, Random } from '../../core/random';
import { Evidence } from './evidence';
import type { Trials } from './types';
import { DIMENSIONS, type Frame, Wall } from './wall';

const PARTICLES = 600;
/** The cloud is renewed before its effective size falls below this share of its real size. */
const MIN_EFFECTIVE = 0.5;
/** A renewal goes on until the mean particle has moved this often, or the sweeps run out. */
const MOVES = 2;
const MAX_SWEEPS = 16;

/** Weighted draws from the posterior. The weights sum to 1. */
export interface Cloud {
  walls: Wall[];
  weights: number[];
}

interface Particle {
  draws: number[];
  wall: Wall;
  /** The log density given the trials absorbed before the current batch, up to a constant. */
  settled: number;
  /** The log likelihood of the current batch. */
  fresh: number;
}

function logPrior(draws: number[]): number {
  return draws.reduce((total, draw) => total - (draw * draw) / 2, 0);
}

function effectiveShare(weights: number[]): number {
  return 1 / weights.reduce((total, weight) => total + weight * weight, 0) / weights.length;
}

/**
 * Sequential Monte Carlo over walls. Trials are let in by degrees, and the particles are resampled
 * and moved whenever their weights grow uneven, so the cloud stays varied however strong the data.
 */
export class Posterior {
  private readonly random = Random.seeded('surface');
  private readonly evidence: Evidence;
  private particles: Particle[];
  private weights = new Array<number>(PARTICLES).fill(1 / PARTICLES);

  constructor(readonly frame: Frame) {
    this.evidence = new Evidence(frame);
    const normal = randomNormal.source(() => this.uniform())();
    this.particles = this.weights.map(() => {
      const draws = Array.from({ length: DIMENSIONS }, normal);
      return { draws, wall: new Wall(draws, frame), settled: logPrior(draws), fresh: 0 };
    });
  }

  /** A snapshot, which later trials leave as it is. */
  get cloud(): Cloud {
    return { walls: this.particles.map(({ wall }) => wall), weights: this.weights };
  }

  absorb(trials: Trials[]): void {
    const batch = new Evidence(this.frame);
    for (const each of trials) batch.add(each);
    if (batch.isEmpty) return;
    for (const particle of this.particles) particle.fresh = batch.logLikelihood(particle.wall);

    for (let left = 1; left > 0;) {
      const share = this.bearableShare(left);
      this.weights = this.reweighted(share);
      left -= share;
      if (left > 0) this.renew(batch, 1 - left);
    }
    for (const particle of this.particles) particle.settled += particle.fresh;
    for (const each of trials) this.evidence.add(each);
  }

  private uniform(): number {
    return this.random.uint32() / 2 ** 32;
  }

  private reweighted(share: number): number[] {
    const best = this.particles.reduce((most, { fresh }) => Math.max(most, fresh), -Infinity);
    const raw = this.particles.map(
      ({ fresh }, index) => (this.weights[index] ?? 0) * Math.exp(share * (fresh - best)),
    );
    const total = raw.reduce((sum, weight) => sum + weight, 0);
    return raw.map((weight) => weight / total);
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

  private renew(batch: Evidence, heat: number): void {
    this.resample();
    let moves = 0;
    for (let sweep = 0; sweep < MAX_SWEEPS && moves < MOVES * PARTICLES; sweep++) {
      this.particles.forEach((particle, index) => {
        const draws = this.propose(particle.draws);
        const wall = new Wall(draws, this.frame);
        const settled = logPrior(draws) + this.evidence.logLikelihood(wall);
        const fresh = batch.logLikelihood(wall);
        const gain = settled - particle.settled + heat * (fresh - particle.fresh);
        if (this.uniform() >= Math.exp(gain)) return;
        this.particles[index] = { draws, wall, settled, fresh };
        moves++;
      });
    }
  }

  /** Systematic resampling, which adds less noise than independent draws. */
  private resample(): void {
    const kept: Particle[] = [];
    let owed = this.uniform();
    this.particles.forEach((particle, index) => {
      for (owed += at(this.weights, index) * PARTICLES; owed >= 1; owed--)
        kept.push({ ...particle });
    });
    this.particles = kept;
    this.weights = kept.map(() => 1 / kept.length);
  }

  /** Differential evolution: the gap between two particles has the posterior's scale and shape. */
  private propose(draws: number[]): number[] {
    const pick = (): number[] =>
      at(this.particles, Math.floor(this.uniform() * this.particles.length)).draws;
    const [from, to] = [pick(), pick()];
    const mask = this.uniform() < 0.5 ? -1 : this.random.uint32();
    const scale = 0.15 + 0.85 * this.uniform() ** 2;
    return draws.map((draw, index) =>
      (mask >> index) & 1 ? draw + scale * ((to[index] ?? 0) - (from[index] ?? 0)) : draw,
    );
  }
}
