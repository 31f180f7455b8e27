import type { RunContent } from '../../../run/schema/run';
import { wasScored } from '../../../run/totals';
import { measured } from '../outcomes';
import { overviewOf } from '../overview';
import type { CollapseReport } from '../schema/analysis';
import type { CollapseSummary } from '../schema/episode';
import type { CollapseSpec } from '../schema/spec';
import { testCliff } from './cliff';
import { compareArms } from './comparisons';
import { describeMethods } from './methods';
import { compareOnsets, rankWarnings } from './onsets';
import { rankPredictors } from './predictors';
import { weighRemedies } from './remedies';
import { measureReruns } from './reruns';

/** Every number that the screens show. */
export function reportOf(
  run: RunContent<CollapseSpec>,
  episodes: CollapseSummary[],
  target?: number,
): CollapseReport {
  const overview = overviewOf(run, episodes, target);
  const scored = measured(episodes).filter(wasScored);
  const arms = overview.arms.map((arm, index) => {
    const own = scored.filter((episode) => episode.arm === index);
    return {
      ...arm,
      predictors: rankPredictors(own),
      onsets: compareOnsets(own),
      warnings: rankWarnings(own),
      cliff: testCliff(own),
      reruns: measureReruns(own),
    };
  });
  const comparisons = compareArms(run.arms, measured(episodes));
  return {
    ...overview,
    arms,
    comparisons,
    remedies: weighRemedies(run.spec, arms, comparisons, episodes.filter(wasScored)),
    methods: describeMethods(run, overview),
  };
}
