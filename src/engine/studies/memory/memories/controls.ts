import { rollup } from 'd3';
import { at, Random } from '../../../core/random';
import type { Entry, Estimates } from '../../../core/schema/entry';
import { observationText } from '../../../playbook/estimates';
import type { ScienceId } from '../../../playbook/schema/parameters';
import { SCIENCES } from '../schema/science';
import type { Method } from '../worlds/contracts';
import { lessonFrom, splitObservations } from './observations';
import type { MemoryStore } from './store';

/** Passes nothing on. What it "holds" is the last episode alone, the mark that a memory has to beat. */
export function noMemory(world: ScienceId, method: Method): MemoryStore {
  return {
    absorb({ trials }) {
      const read = lessonFrom(splitObservations(trials, world, method), world);
      return { ...read, held: read.observed, deltas: [] };
    },
    estimates: () => ({}),
    entries: () => [],
  };
}

/** Recalls as much as the real memory, and none of it right: numbers move to the next name, words anywhere, and ratings among the ways of exploring. */
export function shuffled(store: MemoryStore, world: ScienceId, seed = ''): MemoryStore {
  const names = Object.keys(SCIENCES[world].parameters);
  const misfiled = (estimates: Estimates): Estimates =>
    Object.fromEntries(
      Object.entries(estimates).map(([name, estimate]) => [
        at(names, (names.indexOf(name) + 1) % names.length),
        estimate,
      ]),
    );
  return {
    absorb(experience) {
      const lesson = store.absorb(experience);
      return { ...lesson, held: misfiled(lesson.held) };
    },
    estimates: () => misfiled(store.estimates()),
    entries() {
      const entries = [...store.entries()];
      const prose = entries.filter(({ estimates }) => !estimates);
      const words = Random.seeded('shuffled').shuffled(
        prose.flatMap(({ text }) => text.split(' ')),
      );
      const ways = Random.seeded(`${seed}:${world}:ways`);
      const ratings = rollup(
        entries.flatMap(({ exploring }) => exploring ?? []),
        (lessons) => ways.shuffled(lessons.map(({ reliability }) => reliability)),
        (lesson) => lesson.world,
      );
      return entries.map(({ context, reliability, exploring, ...entry }): Entry => {
        const text = entry.estimates
          ? observationText(misfiled(entry.estimates), world)
          : words.splice(-entry.text.split(' ').length).join(' ');
        return {
          ...entry,
          text,
          ...(exploring && {
            exploring: { ...exploring, reliability: ratings.get(exploring.world)?.pop() ?? 0 },
          }),
          ...(reliability && { reliability: { ...reliability, reason: '' } }),
        };
      });
    },
  };
}

/** Learns nothing from episodes past a position. Practice comes before them all. */
export function frozen(store: MemoryStore, after: number): MemoryStore {
  return {
    absorb: (experience) =>
      experience.isPractice || experience.position <= after
        ? store.absorb(experience)
        : { observed: {}, held: store.estimates(), deltas: [] },
    estimates: () => store.estimates(),
    entries: () => store.entries(),
  };
}
