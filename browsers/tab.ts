export const WINDOW = { width: 1440, height: 900 };

/** All that the scenarios need of a browser. */
export interface Tab {
  goto(url: string): Promise<void>;
  reload(): Promise<void>;
  /** Runs `work` in the page and awaits it. Its arguments and result must be JSON. */
  evaluate<Args extends unknown[], Result>(
    work: (...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>>;
  /** A PNG. */
  screenshot(): Promise<Buffer>;
  close(): Promise<void>;
}
