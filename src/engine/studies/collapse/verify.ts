import { sameJson, type Json } from '../../core/schema/json';
import type { Episode } from '../../run/schema/episode';
import type { Mismatch } from '../../run/schema/report';
import type { RunContent } from '../../run/schema/run';
import { differ, replayIn, type Difference } from '../../run/verify';
import type { CollapseSummary } from './schema/episode';
import { factsOf } from './schema/facts';
import { asInPaper } from './schema/labels';
import type { CollapseSpec } from './schema/spec';
import { normaliseState } from './schema/state';
import { createWorld } from './worlds';

/** Names just the facts that each side alone has. */
function differInFacts(what: string, recorded: Json, rebuilt: Json): Difference | undefined {
  if (sameJson(recorded, rebuilt)) return undefined;
  const [ours, theirs] = [factsOf(normaliseState(recorded)), factsOf(normaliseState(rebuilt))];
  const only = (a: Set<string>, b: Set<string>): string =>
    [...a].filter((fact) => !b.has(fact)).join(', ');
  return differ(what, only(ours, theirs), only(theirs, ours)) ?? differ(what, recorded, rebuilt);
}

export function verifyEpisode(
  episode: Episode<CollapseSummary>,
  { spec }: RunContent<CollapseSpec>,
): Mismatch | 'matches' | 'skipped' {
  const { task } = episode.summary;
  if (task.world === null || episode.events.length === 0) return 'skipped';
  if (task.world === 'workflow' && !spec?.workflow) return 'skipped';
  return replayIn(createWorld(task, spec?.workflow), episode, {
    compareStates: differInFacts,
    readBelief: normaliseState,
    // The paper's logs, and runs of earlier releases, hold a probe as a labelled error.
    labelsOf: (measures) => asInPaper(measures).labels,
  });
}
