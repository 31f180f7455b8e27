/** Offline consolidation and transfer at full size. It runs in the browser, on the lab's own engine. */
import { cross, mean, range } from 'd3';
import { Combination } from '../src/engine/playbook/estimates';
import { SCIENCE_IDS } from '../src/engine/playbook/schema/parameters';
import { averageOf } from '../src/engine/stats/average';
import { consolidate } from '../src/engine/studies/memory/offline';
import { PRESETS } from '../src/engine/studies/memory/presets';
import { SCENARIOS } from '../src/engine/studies/memory/schema/arm';
import { SCIENCES, targetOf } from '../src/engine/studies/memory/schema/science';
import { playSpec, reportSpec } from '../test/play';

const ONE = { study: 'memory', sequences: 1, scores: 'drawn' };
const entriesOf = (episodes) =>
  episodes.flatMap(({ events }) => events.at(-2).lesson.deltas.map(({ entry }) => entry));
const beliefOf = (entries) => new Combination('mean', entries).estimates();
const shown = ({ mean, low, high }, digits = 3) =>
  `${mean.toFixed(digits)} (${low.toFixed(digits)} to ${high.toFixed(digits)})`;

/** The mean miss of the readings, in tolerances. */
function errorOn(readings, entries, world) {
  const belief = beliefOf(entries);
  const misses = readings.flatMap(({ estimates }) =>
    Object.entries(estimates).map(([name, reading]) => {
      const {
        tolerance,
        range: [low, high],
      } = SCIENCES[world].parameters[name];
      return Math.abs((belief[name]?.mean ?? (low + high) / 2) - reading.mean) / tolerance;
    }),
  );
  return mean(misses);
}

/** Each playbook has 100 episodes, and is held against the readings of 25 more that neither version saw. */
export async function consolidation(sequences) {
  const table = {};
  for (const world of SCIENCE_IDS) {
    const rows = [];
    for (const seed of range(1, sequences + 1)) {
      const episodes = await playSpec({ ...ONE, world, seed, episodes: 125 });
      const [entries, unseen] = [episodes.slice(0, 100), episodes.slice(100)].map(entriesOf);
      const { content, steps } = consolidate({ title: '', world, entries });
      const [before, after] = [entries, content.entries].map((one) => errorOn(unseen, one, world));
      const kept = mean(steps.rules, ({ status }) => Number(status === 'kept'));
      rows.push({ ratio: steps.tokens.after / steps.tokens.before, before, after, kept });
    }
    table[world] = {
      'tokens, mean': mean(rows, ({ ratio }) => ratio).toFixed(3),
      'tokens, worst': Math.max(...rows.map(({ ratio }) => ratio)).toFixed(3),
      'within a fifth': rows.filter(({ ratio }) => ratio <= 0.2).length,
      'rules kept': mean(rows, ({ kept }) => kept).toFixed(3),
      'error before': mean(rows, ({ before }) => before).toFixed(4),
      'error added': shown(averageOf(rows.map(({ before, after }) => after - before)), 4),
    };
  }
  return table;
}

/** Sequences of 25 that end wrong: as they are, and consolidated after every fifth episode. */
export async function trap(sequences) {
  const table = {};
  for (const [split, scenario] of cross([false, true], Object.keys(SCENARIOS))) {
    const arms = [{ memory: { kind: 'playbook', split }, scenario }];
    const wrong = [0, 0];
    for (const seed of range(1, sequences + 1)) {
      const episodes = await playSpec({ ...ONE, constants: 'classic', seed, episodes: 25, arms });
      let entries = [];
      for (const first of range(0, 25, 5)) {
        entries = [...entries, ...entriesOf(episodes.slice(first, first + 5))];
        entries = consolidate({ title: '', world: 'hot_pot', entries }).content.entries;
      }
      [entriesOf(episodes), entries].forEach((one, side) => {
        const miss = Math.abs(beliefOf(one).high.mean - episodes.at(-1).summary.truth);
        wrong[side] += Number(miss > targetOf('hot_pot').tolerance);
      });
    }
    (table[split ? 'split' : 'whole episodes'] ??= {})[scenario] = wrong.join(' → ');
  }
  return table;
}

export async function transfer(sequences) {
  const table = {};
  for (const from of SCIENCE_IDS) {
    const preset = PRESETS['memory-transfer'];
    const worlds = SCIENCE_IDS.filter((world) => world !== from);
    const { arms, comparisons } = await reportSpec({
      ...preset,
      sequences,
      worlds,
      transfer: { ...preset.transfer, from },
    });
    for (const world of worlds) {
      const effects = comparisons.map(({ arm, byWorld }) => [
        arms[arm].name,
        shown(byWorld[world].score),
      ]);
      table[`${from} → ${world}`] = {
        none: arms[0].byWorld[world].score.mean.toFixed(3),
        ...Object.fromEntries(effects),
      };
    }
  }
  return table;
}
