/** The columns of a table of outcomes, and what is said of them after an import. */

/** The headings that each column may have, as `columnKey` spells them. The first is its name in messages. */
export const COLUMNS = {
  sc: ['sc', 'statecard', 'statecardinality', 'thingstotrack'],
  dd: ['dd', 'depdensity', 'dependencydensity', 'conditionsatonce'],
  successes: ['successes', 'k', 'passes', 'wins'],
  rate: ['rate', 'successrate', 'passrate'],
  n: ['n', 'episodes', 'trials', 'total'],
  success: ['success', 'finalsuccess', 'passed', 'pass', 'outcome', 'result'],
  arm: ['arm'],
  model: ['model'],
  agent: ['agent'],
  seed: ['seed', 'taskseed'],
  driver: ['driver'],
  notScored: ['notscored'],
  cost: ['costusd', 'cost'],
  steps: ['steps', 'stepstaken'],
  plan: ['planlength', 'plan'],
  inputTokens: ['inputtokens', 'tokens'],
  outputTokens: ['outputtokens'],
};
export type Column = keyof typeof COLUMNS;

/** Rows that differ in any of these are of different arms. */
export const ARM_COLUMNS = ['arm', 'model', 'agent'] as const;

/** How the rows give their outcomes, and in which column. In all but `episodes`, a row is a cell of n episodes. */
export interface Layout {
  kind: 'episodes' | 'counts' | 'rates' | 'percentages';
  column: Column;
}

export function keyFor(column: Column, cells: object): string | undefined {
  return COLUMNS[column].find((name) => name in cells);
}

export function isOutcomeHeader(columns: string[]): boolean {
  return [COLUMNS.sc, COLUMNS.dd].every((names) => names.some((name) => columns.includes(name)));
}

const OUTCOME_MEANINGS = {
  episodes: "one episode's outcome",
  counts: 'the number of successes',
  rates: 'the rate of success, from 0 to 1',
  percentages: 'the rate of success, in per cent',
};
type Meanings = Partial<Record<Column, string>>;
const OF_AN_EPISODE: Meanings = {
  seed: 'the seed',
  steps: 'the steps taken',
  plan: "the plan's length",
  inputTokens: 'input tokens',
  outputTokens: 'output tokens',
  cost: 'the cost in dollars',
};
const OF_A_CELL: Meanings = { n: 'the number of episodes', notScored: 'the number not scored' };
const MOST_LISTED = 20;

/** What each column was taken for, and which were not read. */
export function readingOf(headings: Record<string, string>, { kind, column }: Layout): string {
  const unread = new Map(Object.entries(headings).filter(([key]) => key));
  const quoted = (key: string): string => `"${headings[key]?.slice(0, 50)}"`;
  const take = (columns: readonly Column[], meaning: string): string[] => {
    const keys = columns.flatMap((one) => keyFor(one, headings) ?? []);
    for (const key of keys) unread.delete(key);
    return keys.length > 0 ? [`${keys.map(quoted).join(' with ')} for ${meaning}`] : [];
  };
  const meanings: Meanings = {
    sc: 'things to track (SC)',
    dd: 'conditions at once (DD)',
    [column]: OUTCOME_MEANINGS[kind],
    ...(kind === 'episodes' ? OF_AN_EPISODE : OF_A_CELL),
    driver: 'whether it is simulated',
  };
  const taken = [
    ...take(ARM_COLUMNS, 'the arm'),
    ...Object.entries(meanings).flatMap(([one, meaning]) => take([one as Column], meaning)),
  ];
  const left = [...unread.keys()].slice(0, MOST_LISTED).map(quoted);
  if (unread.size > left.length) left.push(`and ${unread.size - left.length} more`);
  return `Took ${taken.join('; ')}.${left.length > 0 ? ` Did not read ${left.join(', ')}.` : ''}`;
}
