import { mean } from 'd3';
import { at, Random } from '../../core/random';
import { wasScored } from '../../run/totals';
import { Search, type Load } from './boundary';
import { succeeded } from './outcomes';
import { taskOf, type PlannedEpisode, type PlannedPhase } from './plan';
import type { CollapseSummary } from './schema/episode';
import type { CollapseSpec } from './schema/spec';

/** A first guess at an episode's length, which each finished episode outweighs a little more. */
const PRIOR_STEPS = { success: 10, failure: 40 };
/** The fixed part of a prompt is about as long as a state of this SC. */
const PROMPT_OVERHEAD_SC = 10;

class ArmSearch {
  readonly pending = new Map<number, Load>();
  private readonly search: Search;
  private readonly lengths = { success: [PRIOR_STEPS.success], failure: [PRIOR_STEPS.failure] };

  constructor(private readonly spec: CollapseSpec) {
    this.search = new Search(
      { sc: [at(spec.sc, 0), at(spec.sc, spec.sc.length - 1)], dd: spec.dd },
      spec.level,
    );
  }

  get isSettled(): boolean {
    const { bandRatio, level } = this.spec;
    return bandRatio !== undefined && this.search.surface.bandWidth(level) <= bandRatio;
  }

  observe(episode: CollapseSummary): undefined {
    this.pending.delete(episode.id);
    if (!wasScored(episode)) return;
    this.search.observe(episode.task, succeeded(episode));
    this.lengths[succeeded(episode) ? 'success' : 'failure'].push(episode.steps);
  }

  /** Only ratios of cost matter, and cost is steps times the size of their prompts. */
  pick(random: Random): Load {
    const [won, lost] = [mean(this.lengths.success) ?? 1, mean(this.lengths.failure) ?? 1];
    const costOf = ({ sc }: Load, success: boolean): number =>
      (PROMPT_OVERHEAD_SC + sc) * (success ? won : lost);
    return this.search.next({ pending: [...this.pending.values()], costOf, random });
  }
}

/** Each arm searches for its own boundary, in turn. A pick that was stored is never made again. */
export function adaptivePhase(spec: CollapseSpec, stored: CollapseSummary[]): PlannedPhase {
  const arms = spec.arms.map(() => new ArmSearch(spec));
  const earlier = new Map(stored.map((episode) => [episode.id, episode]));
  for (const episode of stored) at(arms, episode.arm).observe(episode);

  function* episodes(): Generator<PlannedEpisode> {
    for (let id = 0; id < spec.episodes; id++) {
      const [arm, offset] = [id % arms.length, Math.floor(id / arms.length)];
      const [search, before] = [at(arms, arm), earlier.get(id)];
      if (!before && search.isSettled) continue;
      const load = before?.task ?? search.pick(Random.seeded(`${spec.seed}:search:${id}`));
      if (!before?.outcome) search.pending.set(id, load);
      yield { id, arm, repeat: 0, task: taskOf(spec, arm, load, offset) };
    }
  }
  return { episodes: episodes(), observe: (episode) => at(arms, episode.arm).observe(episode) };
}
