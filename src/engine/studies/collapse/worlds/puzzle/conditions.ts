export interface Condition {
  kind: string;
  id: string;
}

/** Reads `hold(item_0)` and its like. */
export function readCondition(text: string): Condition {
  const bracket = text.indexOf('(');
  return { kind: text.slice(0, bracket), id: text.slice(bracket + 1, -1) };
}

/** Whether a mutation can undo it. */
export function isVolatile({ kind }: Condition): boolean {
  return kind === 'open' || kind === 'switch_on';
}

/** The action that meets it from the right room; none when being there is enough. */
export function actionFor({ kind, id }: Condition): string | undefined {
  if (kind === 'hold') return `take(${id})`;
  if (kind === 'open') return `open(${id})`;
  return kind === 'switch_on' ? `activate(${id})` : undefined;
}
