import { parseCall } from '../symbolic/calls';

export interface Condition {
  kind: string;
  id: string;
}

/** Reads `hold(item_0)` and its like. */
export function readCondition(text: string): Condition {
  const call = parseCall(text);
  return { kind: call?.verb ?? '', id: call?.target ?? '' };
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
