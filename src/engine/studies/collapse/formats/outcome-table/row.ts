import { InputError } from '../../../../core/schema/errors';
import { canonicalJson, type JsonObject } from '../../../../core/schema/json';
import type { Outcome } from '../../../../core/schema/outcome';
import { counted } from '../../../../core/schema/words';
import { MAX_EPISODES } from '../../../../run/schema/spec';
import { ARM_COLUMNS, COLUMNS, keyFor, type Column, type Layout } from './columns';

const WON: Outcome = { status: 'success' };
const LOST: Outcome = { status: 'failure', cause: 'unstated' };
const UNSCORED: Outcome = {
  status: 'not-scored',
  cause: 'incomplete-log',
  detail: 'The table gives no outcome.',
};
export const MISSING = /^(|na|n\/a|nan|null|none|-)$/i;

type NumberKind = 'count' | 'amount' | 'rate';

/** One row of a table of outcomes. A value that cannot be read is refused by its column. */
export class Row {
  constructor(private readonly cells: JsonObject) {}

  /** Without the apostrophe that keeps a spreadsheet from running it, and with every kind of space made plain. */
  text(column: Column): string {
    const key = keyFor(column, this.cells);
    return String(key ? this.cells[key] : '')
      .replace(/^'|[\u200b\u200e\u200f\u2060]/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .normalize();
  }

  /** The same for all the rows of one arm. */
  get armKey(): string {
    return JSON.stringify(ARM_COLUMNS.map((column) => this.text(column).toLowerCase()));
  }

  /**
   * Undefined when it is missing. A comma may be the decimal mark, unless it could as well part
   * thousands, as in "1,250".
   */
  number(column: Column, kind: NumberKind): number | undefined {
    const text = this.text(column);
    if (MISSING.test(text)) return undefined;
    const digits = text.replace(kind === 'rate' ? / ?%$/ : /^\$ ?/, '');
    const isAmbiguous =
      kind === 'count'
        ? /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)
        : kind === 'amount' && /^[1-9]\d{0,2},\d{3}$/.test(digits);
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

  required(column: Column, kind: NumberKind): number {
    return this.number(column, kind) ?? this.refuse(column, 'must be given');
  }

  load(column: 'sc' | 'dd'): number {
    return this.required(column, 'amount') || this.refuse(column, 'must be above 0');
  }

  /** One for an episode, and n for a cell. */
  outcomes(layout: Layout): Outcome[] {
    if (layout.kind === 'episodes') return [this.outcome()];
    const n = this.required('n', 'count');
    const successes = this.successes(layout, n);
    const total = n + (this.number('notScored', 'count') ?? 0);
    if (total > MAX_EPISODES)
      this.refuse('n', `is more than the ${counted(MAX_EPISODES, 'episode')} that a run holds`);
    return Array.from({ length: total }, (_, index) =>
      index < successes ? WON : index < n ? LOST : UNSCORED,
    );
  }

  private outcome(): Outcome {
    const text = this.text('success');
    if (/^(1([.,]0+)?|true|t|yes|y|success|pass(ed)?)$/i.test(text)) return WON;
    if (/^(0([.,]0+)?|false|f|no|n|fail(ed|ure)?)$/i.test(text)) return LOST;
    if (MISSING.test(text) || /^(not.?scored|error)$/i.test(text)) return UNSCORED;
    const advice = /^[\d.,]+ ?%?$/.test(text) ? '. A rate or a count needs a column n' : '';
    return this.refuse(
      'success',
      `is neither a success (1, true) nor a failure (0, false)${advice}`,
    );
  }

  private successes({ kind, column }: Layout, n: number): number {
    if (kind === 'counts') {
      const count = this.required(column, 'count');
      const advice = column === 'success' ? '. Write a percentage with its % sign' : '';
      return count <= n ? count : this.refuse(column, `is more than n, which is ${n}${advice}`);
    }
    if (n === 0) return 0;
    const text = this.text(column);
    const whole = kind === 'percentages' || text.endsWith('%') ? 100 : 1;
    const rate = this.required(column, 'rate');
    if (rate > whole) this.refuse(column, `is a rate above ${whole}`);
    const count = Math.round((rate / whole) * n);
    // It may have been rounded or cut off at its last digit.
    const slack = 10 ** -Math.min(6, /[.,](\d+)/.exec(text)?.[1]?.length ?? 0);
    return Math.abs((count / n) * whole - rate) < slack
      ? count
      : this.refuse(column, `is not a rate that ${counted(n, 'episode')} can give`);
  }

  private refuse(column: Column, fault: string): never {
    throw new InputError(
      `${COLUMNS[column][0]}: ${canonicalJson(this.text(column).slice(0, 50))} ${fault}.`,
    );
  }
}
