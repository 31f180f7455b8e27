export interface ParsedCall {
  verb: string;
  /** The first argument, or empty text, which no world knows as an id. */
  target: string;
  args: string[];
}

/** Reads `verb(a, b)` or a bare `noop`. Null means unparseable. */
export function parseCall(text: string): ParsedCall | null {
  const trimmed = text.trim();
  if (trimmed === 'noop') return { verb: 'noop', target: '', args: [] };
  const bracket = trimmed.indexOf('(');
  if (bracket < 0 || !trimmed.endsWith(')')) return null;
  const inside = trimmed.slice(bracket + 1, -1).trim();
  const args = inside === '' ? [] : inside.split(',').map((arg) => arg.trim());
  return { verb: trimmed.slice(0, bracket).trim(), target: args[0] ?? '', args };
}
