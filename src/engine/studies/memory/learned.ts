/** The playbook that comes out of a run. */
import { applyDelta, isUnobserved, type Entry, type Estimates } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import type { EpisodeEvent } from '../../core/schema/events';
import { own } from '../../core/schema/json';
import { check } from '../../core/schema/zod';
import { sequenceChoice, type SequenceChoice } from '../../playbook/schema/library';
import { guessText } from '../../playbook/schema/parameters';
import type { Playbook } from '../../playbook/schema/playbook';
import type { RunContent } from '../../run/schema/run';
import { startOf } from './materials';
import type { MemorySummary } from './schema/episode';
import { SCIENCES } from './schema/science';
import type { MemorySpec } from './schema/spec';

function heldEntries(run: RunContent, { id, task }: MemorySummary, held: Estimates): Entry[] {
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
export async function learnedPlaybook(
  run: RunContent<MemorySpec>,
  episodes: MemorySummary[],
  eventsOf: (episode: number) => Promise<EpisodeEvent[]>,
  choice: SequenceChoice,
): Promise<Playbook> {
  const { arm, sequence, upTo = Infinity } = check(sequenceChoice, choice);
  const { name, driver } = run.arms[arm] ?? {};
  if (name === undefined) throw new InputError(`arm: This run has no arm ${arm}.`);
  const { spec } = run;
  if (sequence >= (spec?.sequences ?? 1))
    throw new InputError(`sequence: This run has no sequence ${sequence}.`);

  const played = episodes.filter((summary) => summary.arm === arm && summary.sequence === sequence);
  const start = own(run.playbooks ?? {}, startOf(spec, arm) ?? '');
  const entries = new Map(start?.entries.map((entry) => [entry.id, entry]));
  let held: Entry[] = [];
  for (const summary of played.filter(({ id }) => id < upTo)) {
    for (const event of await eventsOf(summary.id)) {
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
