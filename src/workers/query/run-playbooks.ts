/** The playbooks that go into a run, and those that come out of one. */
import {
  applyDelta,
  isUnobserved,
  type Entry,
  type Estimates,
} from '../../engine/core/schema/entry';
import { InputError } from '../../engine/core/schema/errors';
import { own } from '../../engine/core/schema/json';
import { check } from '../../engine/core/schema/zod';
import { sequenceChoice, type SequenceChoice } from '../../engine/playbook/schema/library';
import { guessText } from '../../engine/playbook/schema/parameters';
import type { Playbook } from '../../engine/playbook/schema/playbook';
import type { MemorySummary } from '../../engine/studies/memory/schema/episode';
import { SCIENCES } from '../../engine/studies/memory/schema/science';
import type { Run } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
import { createPlaybook, getPlaybook, hasPlaybook } from '../../store/playbooks';
import { episodeStoreOf, getRun } from '../../store/runs';
import { summariesOf } from './summaries';

function startOf(spec: Spec | null, arm: number): string | undefined {
  const memory = spec?.study === 'memory' ? spec.arms[arm]?.memory : undefined;
  return memory && 'startFrom' in memory ? memory.startFrom : undefined;
}

/** A copy of each playbook that the spec starts from, by id. */
export async function startingPlaybooks(
  spec: Spec,
  inherited: Record<string, Playbook>,
): Promise<Record<string, Playbook>> {
  if (spec.study !== 'memory') return {};
  const copies = new Map<string, Playbook>();
  for (const arm of spec.arms.keys()) {
    const id = startOf(spec, arm);
    if (id === undefined || copies.has(id)) continue;
    const field = `arms[${arm}].memory.startFrom`;
    const copy = own(inherited, id) ?? ((await hasPlaybook(id)) && (await getPlaybook(id)));
    if (!copy) throw new InputError(`${field}: There is no playbook "${id}" in this browser`);
    if (copy.world && copy.world !== spec.world) {
      const [its, ours] = [SCIENCES[copy.world].title, SCIENCES[spec.world].title];
      throw new InputError(`${field}: That playbook is about ${its}, and this run is in ${ours}`);
    }
    copies.set(id, copy);
  }
  return Object.fromEntries(copies);
}

function heldEntries(run: Run, { id, task }: MemorySummary, held: Estimates): Entry[] {
  const origin = task.seed === null && isUnobserved(task.origin) ? task.origin : 'measured';
  return Object.entries(SCIENCES[task.world].parameters).flatMap(([name, parameter]) => {
    const guess = own(held, name);
    if (!guess) return [];
    return {
      id: `held-${name.replaceAll(' ', '-')}`,
      section: 'estimates',
      text: `The ${parameter.title} is ${guessText(guess, parameter)}.`,
      origin,
      helpful: 0,
      harmful: 0,
      estimates: { [name]: guess },
      from: { run: run.id, episode: id },
    };
  });
}

/** What one sequence's memory holds. A memory that makes no entries gives one for each estimate. */
export async function playbookOf(runId: string, choice: SequenceChoice = {}): Promise<Playbook> {
  const { arm, sequence, upTo = Infinity } = check(sequenceChoice, choice);
  const run = await getRun(runId);
  if (run.study !== 'memory') throw new InputError('Only a memory run has a playbook.');
  const { name, driver } = run.arms[arm] ?? {};
  if (name === undefined) throw new InputError(`arm: This run has no arm ${arm}.`);
  const spec = run.spec?.study === 'memory' ? run.spec : null;
  if (sequence >= (spec?.sequences ?? 1))
    throw new InputError(`sequence: This run has no sequence ${sequence}.`);

  const shelf = episodeStoreOf(run);
  const played = ((await summariesOf(run)) as MemorySummary[]).filter(
    (summary) => summary.arm === arm && summary.sequence === sequence,
  );
  const start = own(run.playbooks ?? {}, startOf(spec, arm) ?? '');
  const entries = new Map(start?.entries.map((entry) => [entry.id, entry]));
  let held: Entry[] = [];
  for (const summary of played.filter(({ id }) => id < upTo)) {
    for (const event of (await shelf.episode(summary.id))?.events ?? []) {
      if (event.type !== 'reflect') continue;
      const from = { run: run.id, episode: summary.id };
      for (const change of event.lesson.deltas)
        applyDelta(
          entries,
          change.op === 'add' ? { ...change, entry: { ...change.entry, from } } : change,
        );
      held = heldEntries(run, summary, event.lesson.held);
    }
  }
  return {
    ...start,
    title: `${run.title.slice(0, 250)}: ${name.slice(0, 200)}${driver === 'simulated' ? ' (simulated)' : ''}`,
    world: spec?.world ?? played[0]?.task.world ?? null,
    entries: entries.size > 0 ? [...entries.values()] : held,
  };
}

export async function savePlaybookOf(runId: string, choice?: SequenceChoice): Promise<string> {
  return createPlaybook(await playbookOf(runId, choice), 'Saved from a run');
}
