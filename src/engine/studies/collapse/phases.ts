import type { CollapseSummary } from '../../schema/collapse/episode';
import type { CollapseSpec } from '../../schema/collapse/spec';
import type { Branch } from '../../schema/run';
import type { Phase, Sequence } from '../study';
import { adaptivePhase } from './adaptive';
import { pilotPhase, planEpisodes, type PlannedEpisode, type PlannedPhase } from './plan';
import { stageEpisode } from './stage';

export function phasesOf(
  run: { spec: CollapseSpec; branch?: Branch },
  stored: CollapseSummary[],
  overrulesNoGo: boolean,
): Phase<CollapseSummary>[] {
  const { spec } = run;
  /** This study has no memory, so each episode is a sequence of its own. */
  function* alone(episodes: Iterable<PlannedEpisode>): Generator<Sequence<CollapseSummary>> {
    for (const planned of episodes) {
      yield {
        episodes: [planned.id],
        isPaid: spec.arms[planned.arm]?.agent.kind === 'llm',
        stage: (_id, hands) => stageEpisode(run, planned, hands),
      };
    }
  }
  const phases: PlannedPhase[] =
    spec.search === 'adaptive' ? [adaptivePhase(spec, stored)] : [{ episodes: planEpisodes(spec) }];
  if (spec.pilot && !overrulesNoGo) phases.unshift(pilotPhase(spec, spec.pilot));
  return phases.map(({ episodes, ...hooks }) => ({ ...hooks, sequences: alone(episodes) }));
}
