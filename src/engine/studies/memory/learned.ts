/** The playbook that comes out of a run. */
import { applyDelta, isUnobserved, type Entry, type Estimates } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import type { EpisodeEvent } from '../../core/schema/events';
import { own } from '../../core/schema/json';
import { check } from '../../core/schema/zod';
import { sequenceChoice, type SequenceChoice } from '../../playbook/schema/library';
import { entriesOnEntering } from '../../playbook/schema/method';
import { guessText, type ScienceId } from '../../playbook/schema/parameters';
import type { Playbook } from '../../playbook/schema/playbook';
import type { RunContent } from '../../run/schema/run';
import { startingPlaybook } from './materials';
import { testWorldOf, type MemorySummary } from './schema/episode';
import { SCIENCES } from './schema/science';
import type { MemorySpec } from './schema/spec';
import { worldsOf } from './schema/worlds';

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

/** One sequence of a run, with its episodes in the order of play. */
export interface PlayedSequence {
  run: RunContent<MemorySpec>;
  arm: number;
  title: string;
  episodes: { summary: MemorySummary; events: EpisodeEvent[] }[];
}

export async function playedSequence(
  run: RunContent<MemorySpec>,
  summaries: MemorySummary[],
  eventsOf: (episode: number) => Promise<EpisodeEvent[]>,
  choice: SequenceChoice,
): Promise<PlayedSequence> {
  const { spec } = run;
  const { arm, sequence, world = spec?.world, upTo = Infinity } = check(sequenceChoice, choice);
  const { name, driver } = run.arms[arm] ?? {};
  if (name === undefined) throw new InputError(`arm: This run has no arm ${arm}.`);
  const { sequences = 1 } = spec ?? {};
  if (sequence >= sequences)
    throw new InputError(`sequence: This run has no sequence ${sequence}.`);
  const worlds = spec ? worldsOf(spec) : summaries.slice(0, 1).map(testWorldOf);
  if (world && !worlds.includes(world))
    throw new InputError(`world: This run does not play ${world}.`);

  const episodes: PlayedSequence['episodes'] = [];
  for (const summary of summaries) {
    const isOwn = summary.arm === arm && summary.sequence === sequence && summary.id < upTo;
    if (isOwn && (!world || testWorldOf(summary) === world))
      episodes.push({ summary, events: await eventsOf(summary.id) });
  }
  const place = [
    name.slice(0, 200),
    worlds.length > 1 && world && SCIENCES[world].title,
    sequences > 1 && `sequence ${sequence + 1}`,
  ];
  const title = `${run.title.slice(0, 250)}: ${place.filter(Boolean).join(', ')}${driver === 'simulated' ? ' (simulated)' : ''}`;
  return { run, arm, title, episodes };
}

function settingOf({ task }: MemorySummary): Playbook['setting'] {
  if (task.seed === null) return undefined;
  const { seed, worldSeed = seed, constants, physics, difficulty = 'standard' } = task;
  const { change } = task.disturbances;
  return { worldSeed, constants, physics, difficulty, ...(change !== undefined && { change }) };
}

/** What the sequence's memory holds in the last world that it reached. A memory that makes no entries gives one for each estimate. */
export function learnedPlaybook({ run, arm, title, episodes }: PlayedSequence): Playbook {
  const start = startingPlaybook(run, run.spec?.arms[arm]);
  let world: ScienceId | undefined;
  let entries = new Map(start?.entries.map((entry) => [entry.id, entry]));
  let held: Entry[] = [];
  for (const { summary, events } of episodes) {
    if (summary.task.world !== world) {
      const opening = entriesOnEntering(summary.task.world, start, world ? entries.values() : []);
      world = summary.task.world;
      entries = new Map(opening.map((entry) => [entry.id, entry]));
    }
    const { lesson } = events.find((event) => event.type === 'reflect') ?? {};
    const from = { run: run.id, episode: summary.id };
    for (const change of lesson?.deltas ?? [])
      applyDelta(
        entries,
        change.op === 'add' ? { ...change, entry: { ...change.entry, from } } : change,
      );
    if (lesson) held = heldEntries(run, summary, lesson.held);
  }
  const last = episodes.at(-1)?.summary;
  return {
    ...start,
    title,
    world: world ?? run.spec?.world ?? null,
    setting: last && settingOf(last),
    entries: entries.size > 0 ? [...entries.values()] : held,
  };
}
