/** Offline consolidation of a stored playbook, or of what a run has learned. */
import { greatest } from 'd3';
import { counted } from '../../engine/core/schema/words';
import type { SequenceChoice } from '../../engine/playbook/schema/library';
import type { Playbook } from '../../engine/playbook/schema/playbook';
import type { PlayedSequence } from '../../engine/studies/memory/learned';
import {
  consolidate as consolidated,
  playbookWithReadings,
} from '../../engine/studies/memory/offline';
import { finetuneLines } from '../../engine/studies/memory/offline/finetune';
import { testWorldOf, type MemorySummary } from '../../engine/studies/memory/schema/episode';
import { CONSOLIDATED, type Consolidation } from '../../engine/studies/memory/schema/offline';
import { createPlaybook, getLatest, getPlaybook, hasPlaybook, revise } from '../../store/playbooks';
import { allRuns, getRun } from '../../store/runs';
import { playbookOf, sequenceIn } from './run-playbooks';
import { summariesOf } from './summaries';

export async function previewConsolidation(id: string, version?: number): Promise<Consolidation> {
  return consolidated(await getPlaybook(id, version)).steps;
}

/** Saves a sequence's memory with every reading of its episodes, whatever that memory kept of them. */
export async function saveReadingsOf(runId: string, choice: SequenceChoice = {}): Promise<string> {
  return createPlaybook(playbookWithReadings(await sequenceIn(runId, choice)), 'Saved from a run');
}

export interface Consolidated extends Consolidation {
  playbook: string;
  /** Each can be an arm's `startFrom`. They are the same if no rule was kept. */
  original: string;
  consolidated: string;
}

/** Makes a new version of a playbook. A run's sequence is first saved as one. */
export async function consolidate(id: string, choice?: SequenceChoice): Promise<Consolidated> {
  const playbook = (await hasPlaybook(id)) ? id : await saveReadingsOf(id, choice);
  const versionNow = async (): Promise<string> =>
    `${playbook}@${(await getLatest(playbook)).info.version}`;
  const [original, steps] = [await versionNow(), await previewConsolidation(playbook)];
  await revise(playbook, (latest) => {
    const {
      content,
      steps: { rules },
    } = consolidated(latest);
    const kept = rules.filter(({ status }) => status === 'kept');
    return { content, summary: `${CONSOLIDATED} into ${counted(kept.length, 'rule')}` };
  });
  return { playbook, original, consolidated: await versionNow(), ...steps };
}

/** The sequence of its latest reading, up to that episode, if this browser has the run. */
async function sequenceBehind({ entries }: Playbook): Promise<PlayedSequence | undefined> {
  const origins = entries.flatMap(({ estimates, from }) => (estimates && from?.run ? from : []));
  const ofLastRun = origins.filter(({ run }) => run === origins.at(-1)?.run);
  const from = greatest(ofLastRun, ({ episode }) => episode);
  const run = (await allRuns()).find(({ id, study }) => id === from?.run && study === 'memory');
  const episodes = run ? ((await summariesOf(run)) as MemorySummary[]) : [];
  const last = episodes.find(({ id }) => id === from?.episode);
  if (!run || !last) return undefined;
  const { arm, sequence, id } = last;
  return sequenceIn(run.id, { arm, sequence, world: testWorldOf(last), upTo: id + 1 });
}

export async function finetuneLinesOf(id: string, choice: SequenceChoice): Promise<string[]> {
  if (await hasPlaybook(id)) {
    const playbook = await getPlaybook(id);
    return finetuneLines(playbook, await sequenceBehind(playbook));
  }
  if ((await getRun(id)).study !== 'memory') return finetuneLines(await playbookOf(id, choice));
  const sequence = await sequenceIn(id, choice);
  return finetuneLines(playbookWithReadings(sequence), sequence);
}
