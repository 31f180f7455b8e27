/** Results from any harness, as a table of cells or of episodes. Either way they become episodes without steps. */
import { hashOf } from '../../../core/hash';
import { entryOf } from '../../../core/maps';
import { InputError } from '../../../core/schema/errors';
import { counted } from '../../../core/schema/words';
import type { Reader } from '../../../io/reader';
import { importedRun, MAX_IMPORTED_ARMS, type RunSink } from '../../../run/files';
import { tokensOf } from '../../../run/schema/episode';
import type { ArmInfo } from '../../../run/schema/run';
import { MAX_EPISODES } from '../../../run/schema/spec';
import type { CollapseSummary } from '../schema/episode';
import { summarise } from '../summary';
import {
  ARM_COLUMNS,
  isOutcomeHeader,
  readingOf,
  type Column,
  type Layout,
} from './outcome-table/columns';
import { layoutOf } from './outcome-table/layout';
import { Row } from './outcome-table/row';

const MAX_LEVELS = { sc: 200, dd: 50 };

export { isOutcomeHeader };

class Outcomes {
  readonly episodes: CollapseSummary[] = [];
  /** By its key: an arm's place, and its first row. */
  private readonly known = new Map<string, { arm: number; row: Row }>();
  private readonly repeats = new Map<string, number>();
  private readonly levels = { sc: new Set<number>(), dd: new Set<number>() };

  constructor(private readonly layout: Layout) {}

  /** Each is named by as few of its columns as tell them all apart. */
  get arms(): ArmInfo[] {
    const rows = [...this.known.values()].map(({ row }) => row);
    const namesBy = (columns: Column[]): string[] =>
      rows.map((row) => columns.flatMap((one) => row.text(one) || []).join(' / ') || 'imported');
    const countBy = (columns: Column[]): number =>
      new Set(rows.map((row) => columns.map((one) => row.text(one).toLowerCase()).join('\n'))).size;
    const [first, ...others] = ARM_COLUMNS.filter((one) => rows.some((row) => row.text(one)));
    const naming: Column[] = first ? [first] : [];
    for (const other of others)
      if (countBy([...naming, other]) > countBy(naming)) naming.push(other);
    return namesBy(naming).map((name, index) => ({
      name,
      agent: name,
      driver: rows[index]?.text('driver').toLowerCase() === 'simulated' ? 'simulated' : 'logged',
    }));
  }

  add(row: Row): void {
    const [sc, dd] = [row.load('sc'), row.load('dd')];
    for (const [axis, level] of [
      ['sc', sc],
      ['dd', dd],
    ] as const) {
      if (this.levels[axis].add(level).size > MAX_LEVELS[axis])
        throw new InputError(
          `${axis}: A table may have at most ${MAX_LEVELS[axis]} different values of it.`,
        );
    }
    const outcomes = row.outcomes(this.layout);
    if (outcomes.length === 0) return;
    const arm = this.armOf(row);
    if (this.episodes.length + outcomes.length > MAX_EPISODES)
      throw new InputError(`A run holds at most ${counted(MAX_EPISODES, 'episode')}.`);

    const isEpisode = this.layout.kind === 'episodes';
    const seed = (isEpisode && row.text('seed')) || null;
    const key = [arm, sc, dd, seed].join();
    const repeat = seed === null ? 0 : (this.repeats.get(key) ?? 0);
    this.repeats.set(key, repeat + 1);
    const blank = summarise(
      { id: 0, arm, repeat, task: { world: null, sc, dd, seed }, maxSteps: null, planLength: null },
      [],
    );
    const details = isEpisode && {
      steps: row.number('steps', 'count') ?? 0,
      planLength: row.number('plan', 'count') ?? null,
      inputTokens: row.number('inputTokens', 'count') ?? 0,
      outputTokens: row.number('outputTokens', 'count') ?? 0,
      costUsd: row.number('cost', 'amount') ?? null,
    };
    for (const outcome of outcomes)
      this.episodes.push({
        ...blank,
        costUsd: null,
        ...details,
        id: this.episodes.length,
        outcome,
      });
  }

  private armOf(row: Row): number {
    const { arm } = entryOf(this.known, row.armKey, { arm: this.known.size, row });
    if (arm === MAX_IMPORTED_ARMS)
      throw new InputError(`A file may hold at most ${MAX_IMPORTED_ARMS} arms.`);
    return arm;
  }
}

export const outcomesReader: Reader<RunSink> = {
  recognises: (first) => isOutcomeHeader(Object.keys(first).filter((name) => first[name] === '')),
  together: false,
  async read(sources, sink) {
    for (const source of sources) {
      const { name, each, headings = {} } = source;
      const layout = await layoutOf(source);
      const table = new Outcomes(layout);
      await each((cells) => table.add(new Row(cells)));
      const { arms, episodes } = table;
      if (episodes.length === 0) throw new InputError('The table has a header and no outcomes.');
      for (const summary of episodes) await sink.episode({ summary, events: [], journal: [] });
      const tokens = episodes.reduce((total, episode) => total + (tokensOf(episode) ?? 0), 0);
      const id = `table-${hashOf([arms, episodes]).slice(0, 12)}`;
      await sink.run(
        importedRun(
          { study: 'collapse', id, title: `Outcomes from ${name}`, arms, planned: episodes.length },
          tokens,
        ),
      );
      sink.note(
        name,
        `Read the outcomes of ${counted(episodes.length, 'episode')}. ${readingOf(headings, layout)}`,
      );
    }
  },
};
