const MOST_KEPT = 16;

/** Work on a few recent conversations, each of which is known only by how it begins. */
export class Recent<Work extends { messages: unknown[] }> {
  /** The latest comes first. */
  private kept: Work[] = [];

  /** Removes the longest that fits. So work that an error cuts short is never used again. */
  take(fits: (work: Work) => boolean): Work | undefined {
    const found = this.kept.toSorted((a, b) => b.messages.length - a.messages.length).find(fits);
    this.kept = this.kept.filter((work) => work !== found);
    return found;
  }

  keep(work: Work): void {
    this.kept = [work, ...this.kept].slice(0, MOST_KEPT);
  }
}

/** From the end, which is where conversations mostly differ. */
export function beginsWith<Held, Given>(
  whole: Given[],
  start: Held[],
  isSame: (held: Held, given: Given | undefined) => boolean,
): boolean {
  return (
    start.length <= whole.length &&
    start.findLastIndex((held, place) => !isSame(held, whole[place])) < 0
  );
}
