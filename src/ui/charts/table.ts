/** A figure's values. The first column names each row. */
export interface Table {
  title: string;
  columns: string[];
  /** It is called only once the table is opened. */
  rows(): string[][];
  /** Whether its cells are words, which wrap, and not numbers, which line up on the right. */
  isProse?: boolean;
}
