import { InputError } from '../../../core/schema/errors';
import type { Playbook } from '../../../playbook/schema/playbook';
import type { RunContent } from '../../../run/schema/run';
import { wasScored } from '../../../run/totals';
import type { CollapseSummary } from '../schema/episode';
import { practiceOf, type CollapseSpec } from '../schema/spec';
import { entriesAfter } from './playbook';

/** What an arm learned in practice. By default the first arm that practised. */
export function practisedPlaybook(
  run: RunContent<CollapseSpec>,
  episodes: CollapseSummary[],
  arm = run.spec?.arms.findIndex(practiceOf) ?? -1,
): Playbook {
  const played = run.spec?.arms[arm];
  if (!played || !practiceOf(played))
    throw new InputError('arm: Only an arm with the playbook remedy has a playbook.');
  const practice = episodes.filter((one) => one.arm === arm && one.isPractice && wasScored(one));
  return {
    title: `${run.title.slice(0, 250)}: ${played.name.slice(0, 200)}`,
    world: null,
    entries: entriesAfter(practice).map((entry) => ({
      ...entry,
      from: { ...entry.from, run: run.id },
    })),
  };
}
