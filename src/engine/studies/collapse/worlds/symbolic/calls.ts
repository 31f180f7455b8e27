/** Costs a step, and shows the whole state. Only a task with `canLook` has it. */
export const LOOK = 'look()';

export function callsOf(verb: string, ids: Iterable<string>): string[] {
  return Array.from(ids, (id) => `${verb}(${id})`);
}

export function numbered(prefix: string, size: number): string[] {
  return Array.from({ length: size }, (_, index) => `${prefix}${index}`);
}

export function toggled(set: ReadonlySet<string>, member: string): Set<string> {
  const next = new Set(set);
  if (!next.delete(member)) next.add(member);
  return next;
}

/** Draws a value for each numbered id, in index order. */
export function drawEach<T>(prefix: string, size: number, draw: () => T): Map<string, T> {
  return new Map(numbered(prefix, size).map((id) => [id, draw()]));
}
