import { counted, whole } from '../../../../engine/core/schema/words';
import { ANY_WRITE } from '../../../../engine/gate/schema/rules';
import type { RuleTally } from '../../../../engine/studies/audit/schema/rules';

export const toolName = (tool: string): string => (tool === ANY_WRITE ? 'Any write' : tool);

/** "4 of 20 failed and 1 of 30 passing traces", or "5 of 50 traces" where none has an outcome. */
export function stoppedTraces({ traces, failed, passing }: RuleTally): string {
  const unscored = { k: traces.k - failed.k - passing.k, n: traces.n - failed.n - passing.n };
  if (unscored.n === traces.n) return `${whole(traces.k)} of ${counted(traces.n, 'trace')}`;
  const parts = Object.entries({ failed, passing, other: unscored })
    .filter(([, { n }]) => n > 0)
    .map(([kind, { k, n }]) => `${whole(k)} of ${whole(n)} ${kind}`);
  return `${new Intl.ListFormat('en').format(parts)} traces`;
}
