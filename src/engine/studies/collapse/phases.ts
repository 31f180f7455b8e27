import { groups } from 'd3';
import type { Branch } from '../../run/schema/run';
import type { Phase, Sequence } from '../../run/study';
import { wasScored } from '../../run/totals';
import { adaptivePhase } from './adaptive';
import { measured } from './outcomes';
import {
  pilotPhase,
  planEpisodes,
  planPractice,
  type PlannedEpisode,
  type PlannedPhase,
} from './plan';
import { prepareEpisode } from './prepare';
import { entriesAfter } from './remedies/playbook';
import type { CollapseSummary } from './schema/episode';
import type { CollapseSpec } from './schema/spec';

export function phasesOf(
  run: { spec: CollapseSpec; branch?: Branch },
  stored: CollapseSummary[],
  overrulesNoGo: boolean,
): Phase<CollapseSummary>[] {
  const { spec } = run;
  const practice = planPractice(spec);
  /** The practice episodes that were scored. */
  const taught = new Map<number, CollapseSummary>();
  const observe = (episode: CollapseSummary): undefined => {
    if (episode.isPractice && wasScored(episode)) taught.set(episode.id, episode);
  };
  stored.forEach(observe);
  const practiceOf = (arm: number): PlannedEpisode[] => practice.filter((one) => one.arm === arm);

  const sequenceOf = (arm: number, episodes: PlannedEpisode[]): Sequence<CollapseSummary> => ({
    episodes: episodes.map(({ id }) => id),
    isPaid: spec.arms[arm]?.agent.kind === 'llm',
    prepare(id, context) {
      const planned = episodes.find((one) => one.id === id) as PlannedEpisode;
      return prepareEpisode(
        run,
        planned,
        context,
        entriesAfter(practiceOf(arm).flatMap((one) => taught.get(one.id) ?? [])),
      );
    },
  });
  /** Nothing passes between measured episodes. An arm whose practice is unfinished waits for a retry. */
  function* alone(episodes: Iterable<PlannedEpisode>): Generator<Sequence<CollapseSummary>> {
    for (const planned of episodes)
      if (practiceOf(planned.arm).every(({ id }) => taught.has(id)))
        yield sequenceOf(planned.arm, [planned]);
  }

  const phases: PlannedPhase[] =
    spec.search === 'adaptive'
      ? [adaptivePhase(spec, measured(stored))]
      : [{ episodes: planEpisodes(spec) }];
  if (spec.pilot && !overrulesNoGo) phases.unshift(pilotPhase(spec, spec.pilot));
  const practising = groups(practice, ({ arm }) => arm).map(([arm, own]) => sequenceOf(arm, own));
  return [
    { sequences: practising.values(), observe },
    ...phases.map(({ episodes, ...hooks }) => ({ ...hooks, sequences: alone(episodes) })),
  ];
}
