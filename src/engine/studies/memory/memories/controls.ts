import { at, Random } from '../../../core/random';
import { SCIENCES } from '../schema/science';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { Entry, Estimates } from '../../../core/schema/entry';
import type { Method } from '../worlds/contracts';
import type { Keeper } from './keeper';
import { lessonFrom, splitObservations } from './observations';
import { observationText } from './playbook';

/** Passes nothing on. What it "holds" is the last episode alone, the mark that a memory has to beat. */
export function noMemory(world: ScienceId, method: Method): Keeper {
  return {
    absorb({ trials }) {
      const read = lessonFrom(splitObservations(trials, world, method), world);
      return { ...read, held: read.observed, deltas: [] };
    },
    estimates: () => ({}),
    entries: () => [],
  };
}

/** Recalls as much as the real memory, and none of it right: numbers move to the next name, and words anywhere. */
export function shuffled(keeper: Keeper, world: ScienceId): Keeper {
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
      const lesson = keeper.absorb(experience);
      return { ...lesson, held: misfiled(lesson.held) };
    },
    estimates: () => misfiled(keeper.estimates()),
    entries() {
      const entries = [...keeper.entries()];
      const prose = entries.filter(({ estimates }) => !estimates);
      const words = Random.seeded('shuffled').shuffled(
        prose.flatMap(({ text }) => text.split(' ')),
      );
      return entries.map(({ context, reliability, ...entry }): Entry => {
        const text = entry.estimates
          ? observationText(misfiled(entry.estimates), world)
          : words.splice(-entry.text.split(' ').length).join(' ');
        return {
          ...entry,
          text,
          ...(reliability && { reliability: { ...reliability, reason: '' } }),
        };
      });
    },
  };
}

/** Learns nothing from episodes past a position. */
export function frozen(keeper: Keeper, after: number): Keeper {
  return {
    absorb: (experience) =>
      experience.position <= after
        ? keeper.absorb(experience)
        : { observed: {}, held: keeper.estimates(), deltas: [] },
    estimates: () => keeper.estimates(),
    entries: () => keeper.entries(),
  };
}
