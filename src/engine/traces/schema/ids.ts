/** Sets with the same traces and other corrections stand side by side, as `traces-…` and `traces-…-2`. */
export function contentIdOf(id: string): string {
  return id.split('-', 2).join('-');
}
