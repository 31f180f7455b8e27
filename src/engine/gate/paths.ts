/** One file goes by several paths: whole, from the working folder, or with either kind of slash. */

export const isPath = (value: string): boolean =>
  /[/\\]|\.[a-z]\w{0,7}$/i.test(value) && !/:\/\/|^[^/\\]+@|\n/.test(value);

export const withSlashes = (text: string): string => text.replaceAll('\\', '/');

/** `/a/b/c.py` shows `/a` and `/a/b` to be real too. */
export function withFolders(path: string): string[] {
  const whole = withSlashes(path);
  return [...Array.from(whole.matchAll(/(?<=.)\//g), ({ index }) => whole.slice(0, index)), whole];
}
