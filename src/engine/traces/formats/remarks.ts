/** What an import says of how it read a log, and of what it could not read. */

type Fact = 'outcome' | 'task';

const MOST_NAMED = 5;

/** "a, b and c". The names come from a file, so a long list is cut. */
export function listed(names: Iterable<string>): string {
  const all = [...names];
  const rest = all.length - MOST_NAMED;
  return new Intl.ListFormat('en-GB').format(
    rest > 0 ? [...all.slice(0, MOST_NAMED), `${rest} more`] : all,
  );
}

export class Remarks {
  /** The ways of writing a message that were met within the format. */
  readonly dialects = new Set<string>();
  /** The names of scores that are not known to mean success. */
  readonly otherScores = new Set<string>();
  private readonly fields = { outcome: new Set<string>(), task: new Set<string>() };
  private readonly counts = new Map<(count: number) => string, number>();

  tookFrom(fact: Fact, field: string): void {
    this.fields[fact].add(field);
  }

  /** Each sentence is said once, with its total. It is known by its identity, so it must be a constant. */
  count(sentence: (count: number) => string, more = 1): void {
    if (more > 0) this.counts.set(sentence, (this.counts.get(sentence) ?? 0) + more);
  }

  get warnings(): string[] {
    return [...this.counts].map(([sentence, count]) => sentence(count));
  }

  /** What the log and its fields were taken for. */
  reading(format: string): string {
    const { dialects, otherScores, fields } = this;
    const origin = (fact: Fact): string =>
      fields[fact].size > 0 ? `from ${listed(fields[fact])}` : 'none';
    return [
      `Format: ${format}${dialects.size > 0 ? `, with ${listed(dialects)}` : ''}.`,
      `Outcome: ${origin('outcome')}.`,
      ...(otherScores.size > 0 ? [`Scores not used: ${listed(otherScores)}.`] : []),
      `Task: ${origin('task')}.`,
    ].join(' ');
  }
}
