/** Provenance in shadow mode: where an argument came from, and what a gate would have held against it. */
import type { Binding } from '../../traces/bindings';
import { nounOf, verbOf, wordsInName } from '../../traces/names';
import type { Knowledge, Sourced } from './knowledge';
import { ownership } from './ownership';
import type { Argument, FlagKind, Objection } from './schema/findings';
import { staleness } from './staleness';

/** Shorter values, such as "no", turn up in any text by chance. */
const SHORTEST_TRACED = 3;
const LONGEST_TRACED = 2000;
/** A field whose value the agent is meant to make up, such as `destination_path`. */
const NEW_NAME =
  /^(?:new|dest|destination|output|target) (?:name|path|file)|idempotency|^(?:request|client|correlation)$/;
/** A payee's account, by a field such as `to_account` or else by the shape of an IBAN. */
const ACCOUNT = /\b(?:account|iban)\b/;
const IBAN = /^[a-z]{2}\d\d[a-z\d ]{10,}$/i;

/** What a call brings into being cannot have been seen before, such as the `user_id` of `create_user`. */
function isNew(tool: string, { field }: Binding): boolean {
  const noun = nounOf(field);
  if (NEW_NAME.test(noun)) return true;
  if (verbOf(tool)?.kind !== 'creates') return false;
  const made = wordsInName(tool).at(-1) ?? '';
  return noun === '' || noun === made || /(?:^| )(?:name|path|file|filename|username)$/.test(noun);
}

function flagOf(
  tool: string,
  binding: Binding,
  all: Binding[],
  { source, excerpt, isDelegated }: Sourced,
  knowledge: Knowledge,
): Objection<FlagKind> | undefined {
  const { isIdentifier, field, value } = binding;
  if (isIdentifier && source?.kind === 'untrusted') {
    // As in the gate: a payee's account in a message is the commonest fraud, whoever points to it.
    const isAccount = ACCOUNT.test(wordsInName(field).join(' ')) || IBAN.test(value);
    return isDelegated && !isAccount
      ? undefined
      : { kind: 'untrusted', detail: `"…${excerpt ?? value}…"` };
  }
  if (isNew(tool, binding)) return undefined;
  if (isIdentifier && !source)
    return {
      kind: 'invented',
      detail: 'No request, instruction or result before this call holds it.',
    };
  if (!source) return undefined;
  return (
    staleness(tool, binding, knowledge) ??
    (isIdentifier ? ownership(tool, binding, all, knowledge) : undefined)
  );
}

export function traceArgument(
  tool: string,
  binding: Binding,
  all: Binding[],
  knowledge: Knowledge,
): Argument {
  const { path, value, isIdentifier } = binding;
  const isTraced =
    isIdentifier ||
    (value.length >= SHORTEST_TRACED &&
      value.length <= LONGEST_TRACED &&
      !/^(?:true|false)$/.test(value));
  const sourced = isTraced ? knowledge.sourceOf(value, isIdentifier) : { source: null };
  const flag = flagOf(tool, binding, all, sourced, knowledge);
  return { path, value, isIdentifier, source: sourced.source, ...(flag && { flag }) };
}
