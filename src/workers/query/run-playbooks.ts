/** The playbooks that come out of a run. */
import { InputError } from '../../engine/core/schema/errors';
import type { SequenceChoice } from '../../engine/playbook/schema/library';
import type { Playbook } from '../../engine/playbook/schema/playbook';
import { learnedPlaybook } from '../../engine/studies/memory/learned';
import type { MemorySummary } from '../../engine/studies/memory/schema/episode';
import type { MemorySpec } from '../../engine/studies/memory/schema/spec';
import type { Run } from '../../engine/studies/schema/run';
import { createPlaybook } from '../../store/playbooks';
import { DexieRunStore } from '../../store/run-store';
import { readRun } from '../../store/runs';
import { summariesOf } from './summaries';

export async function playbookOf(id: string, choice: SequenceChoice = {}): Promise<Playbook> {
  return readRun(id, async (run) => {
    if (run.study !== 'memory') throw new InputError('Only a memory run has a playbook.');
    const store = new DexieRunStore(run);
    const episodes = (await summariesOf(run)) as MemorySummary[];
    return learnedPlaybook(
      run as Run<MemorySpec>,
      episodes,
      (episode) => store.events(episode),
      choice,
    );
  });
}

export async function savePlaybookOf(runId: string, choice?: SequenceChoice): Promise<string> {
  return createPlaybook(await playbookOf(runId, choice), 'Saved from a run');
}
