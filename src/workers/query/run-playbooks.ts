/** The playbooks that come out of a run. */
import { InputError } from '../../engine/core/schema/errors';
import type { SequenceChoice } from '../../engine/playbook/schema/library';
import type { Playbook } from '../../engine/playbook/schema/playbook';
import { lessonsPlaybook } from '../../engine/studies/audit/review/playbook';
import type { ReviewRun, ReviewSummary } from '../../engine/studies/audit/schema/review';
import { practisedPlaybook } from '../../engine/studies/collapse/remedies/learned';
import type { CollapseSummary } from '../../engine/studies/collapse/schema/episode';
import type { CollapseSpec } from '../../engine/studies/collapse/schema/spec';
import {
  learnedPlaybook,
  playedSequence,
  type PlayedSequence,
} from '../../engine/studies/memory/learned';
import type { MemorySummary } from '../../engine/studies/memory/schema/episode';
import type { MemorySpec } from '../../engine/studies/memory/schema/spec';
import type { Run } from '../../engine/studies/schema/run';
import { createPlaybook } from '../../store/playbooks';
import { DexieRunStore } from '../../store/run-store';
import { getRun, readRun } from '../../store/runs';
import { summariesOf } from './summaries';

export async function sequenceIn(id: string, choice: SequenceChoice): Promise<PlayedSequence> {
  return readRun(id, async (run) => {
    if (run.study !== 'memory') throw new InputError(`A ${run.study} run has no memory to read.`);
    const store = new DexieRunStore(run);
    const episodes = (await summariesOf(run)) as MemorySummary[];
    return playedSequence(
      run as Run<MemorySpec>,
      episodes,
      (number) => store.events(number),
      choice,
    );
  });
}

export async function playbookOf(id: string, choice: SequenceChoice = {}): Promise<Playbook> {
  const run = await getRun(id);
  if (run.study === 'review')
    return lessonsPlaybook(run as ReviewRun, (await summariesOf(run)) as ReviewSummary[]);
  if (run.study !== 'collapse') return learnedPlaybook(await sequenceIn(id, choice));
  const episodes = (await summariesOf(run)) as CollapseSummary[];
  return practisedPlaybook(run as Run<CollapseSpec>, episodes, choice.arm);
}

export async function savePlaybookOf(runId: string, choice?: SequenceChoice): Promise<string> {
  return createPlaybook(await playbookOf(runId, choice), 'Saved from a run');
}
