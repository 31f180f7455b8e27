export interface Call {
  verb: string;
  /** The first argument, or empty text, which no world knows as an id. */
  target: string;
  args: string[];
}

/** Costs a step, and shows the whole state. Only a task with `canLook` has it. */
export const LOOK = 'look()';

/** Reads `verb(a, b)` or a bare `noop`. Null means unparseable. */
export function parseCall(text: string): Call | null {
  const trimmed = text.trim();
  if (trimmed === 'noop') return { verb: 'noop', target: '', args: [] };
  const bracket = trimmed.indexOf('(');
  if (bracket < 0 || !trimmed.endsWith(')')) return null;
  const inside = trimmed.slice(bracket + 1, -1).trim();
  const args = inside === '' ? [] : inside.split(',').map((arg) => arg.trim());
  return { verb: trimmed.slice(0, bracket).trim(), target: args[0] ?? '', args };
}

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
