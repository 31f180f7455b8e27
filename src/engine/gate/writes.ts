/** Whether a tool writes: by its declaration, then its name, then its description. */
import { perName } from '../core/memo';
import type { ToolSchema } from '../core/schema/conversation';
import { verbOf, wordsInName } from './names';

export type Inference = [writes: boolean, reason: string];

/** `transfer_to_human_agents` writes nothing, despite its verb. */
const HANDS_OVER = /^(?:transfer|escalate|hand ?off|hand over) to .*(?:agent|human|assistant)/;
/** For a name with no known verb, such as `run_sql`. */
const RUNS_CODE = /\b(?:run|exec|execute|bash|shell|terminal|python|sql|command)\b/;

export function handsOver(name: string): boolean {
  return HANDS_OVER.test(wordsInName(name).join(' '));
}

export const runsCode = perName((name) => RUNS_CODE.test(wordsInName(name).join(' ')));

/** Undefined when nothing says. */
export function inferWrites(name: string, schema?: ToolSchema): Inference | undefined {
  const readOnly = schema?.declared?.effects.includes('reads') ?? schema?.readOnly;
  if (readOnly !== undefined)
    return [!readOnly, `It is declared ${readOnly ? '' : 'not '}read-only.`];
  if (handsOver(name)) return [false, 'It hands the conversation over.'];
  const named = verbOf(name);
  if (named) return [named.kind !== 'reads', `Its name says "${named.word}".`];
  if (runsCode(name)) return [true, 'It runs code, which can do anything.'];
  const [opening = ''] = /\p{L}+/u.exec(schema?.description ?? '') ?? [];
  // "Returns the balance" describes a read.
  const described = /^returns$/i.test(opening) ? { kind: 'reads' } : verbOf(opening);
  return described && [described.kind !== 'reads', `Its description begins "${opening}".`];
}

/** For a tool that was never seen in use. In doubt it writes, and so is checked. */
export function seemsToWrite(name: string, schema?: ToolSchema): boolean {
  return inferWrites(name, schema)?.[0] ?? true;
}
