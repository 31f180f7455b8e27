/** Ids in the style of official ACE, numbered on from those that are taken. */
export class Numbering {
  private last: number;

  constructor(taken: Iterable<string>) {
    this.last = [...taken].reduce(
      (most, id) => Math.max(most, Number(/\d{1,9}$/.exec(id) ?? 0)),
      0,
    );
  }

  next(slug: string): string {
    return `${slug}-${String(++this.last).padStart(5, '0')}`;
  }
}

/** The number that ends an id such as `tip-00012`. ACE and Kayba count these across all sections. */
export function serialOf(id: string): number {
  return Number(/-(\d{5})$/.exec(id)?.[1] ?? 0);
}
