/** Results from any harness, as a table of cells or of episodes. Either way they become episodes without steps. */
import { hashOf } from '../../../core/hash';
import { InputError } from '../../../core/schema/errors';
import { canonicalJson, type JsonObject } from '../../../core/schema/json';
import type { Outcome } from '../../../core/schema/outcome';
import { counted } from '../../../core/schema/words';
import type { Reader } from '../../../io/reader';
import { importedRun, MAX_IMPORTED_ARMS, type RunSink } from '../../../run/files';
import { tokensOf } from '../../../run/schema/episode';
import type { ArmInfo } from '../../../run/schema/run';
import { MAX_EPISODES } from '../../../run/schema/spec';
import type { CollapseSummary } from '../schema/episode';
import { summarise } from '../summary';

const MAX_LEVELS = { sc: 200, dd: 50 };

/** The headings that each column may have, as `columnKey` spells them. The first is its name in messages. */
const COLUMNS = {
  sc: ['sc', 'statecard', 'statecardinality', 'thingstotrack'],
  dd: ['dd', 'depdensity', 'dependencydensity', 'conditionsatonce'],
  successes: ['successes', 'k', 'passes', 'wins'],
  n: ['n', 'episodes', 'trials', 'total'],
  success: ['success', 'finalsuccess', 'passed', 'pass', 'outcome', 'result'],
  arm: ['arm', 'model', 'agent'],
  seed: ['seed', 'taskseed'],
  driver: ['driver'],
  notScored: ['notscored'],
  cost: ['costusd', 'cost'],
  steps: ['steps', 'stepstaken'],
  plan: ['planlength', 'plan'],
  inputTokens: ['inputtokens', 'tokens'],
  outputTokens: ['outputtokens'],
};
type Column = keyof typeof COLUMNS;

const WON: Outcome = { status: 'success' };
const LOST: Outcome = { status: 'failure', cause: 'unstated' };
const UNSCORED: Outcome = {
  status: 'not-scored',
  cause: 'incomplete-log',
  detail: 'The table gives no outcome.',
};
const MISSING = /^(|na|n\/a|nan|null|none|-)$/i;

export function isOutcomeHeader(columns: string[]): boolean {
  return [COLUMNS.sc, COLUMNS.dd].every((names) => names.some((name) => columns.includes(name)));
}

class Row {
  constructor(private readonly cells: JsonObject) {}

  /** Beside a column of single outcomes, a `total` or `episodes` may count anything. */
  get isCell(): boolean {
    return this.has('successes') ? this.has('n') : this.has('success') && 'n' in this.cells;
  }

  has(column: Column): boolean {
    return COLUMNS[column].some((name) => name in this.cells);
  }

  /** Without the apostrophe that keeps a spreadsheet from running it. */
  text(column: Column): string {
    const heading = COLUMNS[column].find((name) => name in this.cells) ?? '';
    return String(this.cells[heading] ?? '')
      .replace(/^'/, '')
      .normalize();
  }

  /**
   * Undefined when it is missing. A comma may be the decimal mark, unless it could as well part
   * thousands, as in "1,250".
   */
  number(column: Column, kind: 'count' | 'amount'): number | undefined {
    const text = this.text(column);
    if (MISSING.test(text)) return undefined;
    const digits = text.replace(/^\$\s*/, '');
    const isAmbiguous =
      kind === 'count'
        ? /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)
        : /^[1-9]\d{0,2},\d{3}$/.test(digits);
    if (isAmbiguous)
      this.refuse(
        column,
        'could have a decimal mark or a thousands separator. Write it without either',
      );
    const value = /^\+?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(digits)
      ? Number(digits.replace(',', '.'))
      : NaN;
    if (kind === 'count' ? !Number.isSafeInteger(value) : !(value < 1e12)) {
      this.refuse(column, `is not a ${kind === 'count' ? 'whole ' : ''}number of 0 or more`);
    }
    return value;
  }

  required(column: Column, kind: 'count' | 'amount'): number {
    return this.number(column, kind) ?? this.refuse(column, 'must be given');
  }

  load(column: 'sc' | 'dd'): number {
    return this.required(column, 'amount') || this.refuse(column, 'must be above 0');
  }

  /** One for an episode, and n for a cell. */
  outcomes(): Outcome[] {
    if (this.isCell) {
      const wins = this.has('successes') ? 'successes' : 'success';
      const [successes, n] = [this.required(wins, 'count'), this.required('n', 'count')];
      const total = n + (this.number('notScored', 'count') ?? 0);
      if (successes > n) this.refuse(wins, `is more than n, which is ${n}`);
      if (total > MAX_EPISODES)
        this.refuse('n', `is more than the ${counted(MAX_EPISODES, 'episode')} that a run holds`);
      return Array.from({ length: total }, (_, index) =>
        index < successes ? WON : index < n ? LOST : UNSCORED,
      );
    }
    if (!this.has('success'))
      throw new InputError('Besides sc and dd, a table needs either successes and n, or success.');
    const text = this.text('success');
    if (/^(1([.,]0+)?|true|t|yes|y|success|pass(ed)?)$/i.test(text)) return [WON];
    if (/^(0([.,]0+)?|false|f|no|n|fail(ed|ure)?)$/i.test(text)) return [LOST];
    return MISSING.test(text) || /^(not.?scored|error)$/i.test(text)
      ? [UNSCORED]
      : this.refuse('success', 'is neither a success (1, true) nor a failure (0, false)');
  }

  private refuse(column: Column, fault: string): never {
    throw new InputError(
      `${COLUMNS[column][0]}: ${canonicalJson(this.text(column).slice(0, 50))} ${fault}.`,
    );
  }
}

class Outcomes {
  readonly arms: ArmInfo[] = [];
  readonly episodes: CollapseSummary[] = [];
  private readonly repeats = new Map<string, number>();
  private readonly levels = { sc: new Set<number>(), dd: new Set<number>() };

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
    const outcomes = row.outcomes();
    if (outcomes.length === 0) return;
    const arm = this.armOf(row);
    if (this.episodes.length + outcomes.length > MAX_EPISODES)
      throw new InputError(`A run holds at most ${counted(MAX_EPISODES, 'episode')}.`);

    const isEpisode = !row.isCell;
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
    const name = row.text('arm') || 'imported';
    const known = this.arms.findIndex((arm) => arm.name.toLowerCase() === name.toLowerCase());
    if (known >= 0) return known;
    if (this.arms.length === MAX_IMPORTED_ARMS)
      throw new InputError(`A file may hold at most ${MAX_IMPORTED_ARMS} arms.`);
    return (
      this.arms.push({
        name,
        agent: name,
        driver: row.text('driver').toLowerCase() === 'simulated' ? 'simulated' : 'logged',
      }) - 1
    );
  }
}

export const outcomesReader: Reader<RunSink> = {
  recognises: (first) => isOutcomeHeader(Object.keys(first).filter((name) => first[name] === '')),
  together: false,
  async read(sources, sink) {
    for (const { name, each } of sources) {
      const table = new Outcomes();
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
      sink.note(name, `Read the outcomes of ${counted(episodes.length, 'episode')}.`);
    }
  },
};
