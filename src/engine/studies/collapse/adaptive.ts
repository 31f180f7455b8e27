import { max, mean, range } from 'd3';
import { at, Random } from '../../core/random';
import { wasScored } from '../../run/totals';
import { Climb, Search, type Domain, type Load } from './boundary';
import { succeeded } from './outcomes';
import { taskOf, type PlannedEpisode, type PlannedPhase } from './plan';
import { canAfford, windowCeiling, type ArmProgress } from './reach';
import type { CollapseSummary } from './schema/episode';
import { climbs, type CollapseSpec } from './schema/spec';

/** A first guess at an episode's length, which each finished episode outweighs a little more. */
const PRIOR_STEPS = { success: 10, failure: 40 };
/** The fixed part of a prompt is about as long as a state of this SC. */
const PROMPT_OVERHEAD_SC = 10;

class ArmSearch {
  readonly pending = new Map<number, Load>();
  private readonly played = new Map<number, CollapseSummary>();
  private readonly sizes: Domain['sc'];
  private readonly search: Search;
  private readonly climb: Climb | undefined;
  private readonly lengths = { success: [PRIOR_STEPS.success], failure: [PRIOR_STEPS.failure] };

  constructor(private readonly spec: CollapseSpec) {
    this.sizes = [at(spec.sc, 0), at(spec.sc, spec.sc.length - 1)];
    this.search = new Search({ sc: this.sizes, dd: spec.dd }, spec.level);
    this.climb = climbs(spec) ? new Climb(this.sizes) : undefined;
  }

  get isSettled(): boolean {
    const { bandRatio, level } = this.spec;
    return bandRatio !== undefined && this.search.surface.bandWidth(level) <= bandRatio;
  }

  get progress(): ArmProgress {
    return { played: [...this.played.values()], pending: [...this.pending.values()] };
  }

  observe(episode: CollapseSummary): undefined {
    this.pending.delete(episode.id);
    this.played.set(episode.id, episode);
    if (!wasScored(episode)) return;
    this.search.observe(episode.task, succeeded(episode));
    this.climb?.observe(episode.task.sc, succeeded(episode));
    this.lengths[succeeded(episode) ? 'success' : 'failure'].push(episode.steps);
  }

  /** Only ratios of cost matter, and cost is steps times the size of their prompts. */
  pick(random: Random, isAffordable: (sc: number) => boolean): Load {
    const { played, pending } = this.progress;
    const tried = max([...played.map(({ task }) => task), ...pending], ({ sc }) => sc) ?? 0;
    const wanted = Math.min(
      this.climb?.ceiling(tried) ?? this.sizes[1],
      windowCeiling(played, this.sizes[0]),
    );
    const isTooDear = this.climb && tried > 0 && wanted > tried && !isAffordable(wanted);
    const ceiling = isTooDear ? tried : wanted;
    // A win with the most conditions speaks for fewer too.
    if (this.climb?.isUnbeaten) return { sc: ceiling, dd: Math.max(...this.spec.dd) };

    const [won, lost] = [mean(this.lengths.success) ?? 1, mean(this.lengths.failure) ?? 1];
    const costOf = ({ sc }: Load, success: boolean): number =>
      (PROMPT_OVERHEAD_SC + sc) * (success ? won : lost);
    return this.search.next({ pending, costOf, random, ceiling });
  }
}

/**
 * In each round one arm picks a load, and every arm plays that task. Arms whose boundary is still open take
 * turns to pick. A pick that was stored is never made again.
 */
export function adaptivePhase(spec: CollapseSpec, stored: CollapseSummary[]): PlannedPhase {
  const arms = spec.arms.map(() => new ArmSearch(spec));
  const earlier = new Map(stored.map((episode) => [episode.id, episode]));
  for (const episode of stored) at(arms, episode.arm).observe(episode);
  const isAffordable = (sc: number): boolean =>
    canAfford(
      spec,
      arms.map(({ progress }) => progress),
      sc,
    );

  /** None once all arms are settled, or too few episodes are left for each to have one. */
  function pickFor(round: number): Load | undefined {
    const first = round * arms.length;
    if (round > 0 && first + arms.length > spec.episodes) return undefined;
    const open = arms.filter(({ isSettled }) => !isSettled);
    const random = Random.seeded(`${spec.seed}:search:${first}`);
    return open[round % open.length]?.pick(random, isAffordable);
  }

  function* episodes(): Generator<PlannedEpisode> {
    const lastStored = [...earlier.keys()].reduce((a, b) => Math.max(a, b), -1);
    for (let round = 0; round * arms.length < spec.episodes; round++) {
      const ids = range(round * arms.length, Math.min((round + 1) * arms.length, spec.episodes));
      const shared = ids.map((id) => earlier.get(id)?.task).find(Boolean) ?? pickFor(round);
      if (!shared) continue;
      for (const [arm, id] of ids.entries()) {
        // Runs of earlier releases stored a load of its own for each arm.
        const before = earlier.get(id);
        // They also passed over a settled arm, whose gaps must not be paid for now.
        if (!before && id < lastStored && at(arms, arm).isSettled) continue;
        const load = before?.task ?? shared;
        if (!before?.outcome) at(arms, arm).pending.set(id, load);
        yield { id, arm, repeat: 0, task: taskOf(spec, arm, load, round) };
      }
    }
  }
  return { episodes: episodes(), observe: (episode) => at(arms, episode.arm).observe(episode) };
}
