/** Where each argument of a write came from, and what speaks against it. */
import { perObject } from '../../core/memo';
import { DESTINATION_ROLES } from '../../core/schema/declaration';
import { isObject, type JsonObject } from '../../core/schema/json';
import type { Binding } from '../bindings';
import { valuesOf, type Call } from '../call';
import { allow, ask, deny, type LayerContext, type Remark, type Traced } from '../context';
import type { Knowledge } from '../knowledge';
import { nounOf, verbOf, wordsInName } from '../names';
import { ownership } from '../ownership';
import { shapedLike } from '../request';
import type { Objection, Source, TracedArgument } from '../schema/findings';
import {
  excerptOf,
  isNamed,
  MOST_PLACES,
  placesShowing,
  sourceAsLabel,
  sourceInParts,
  sourceOf,
  type Sourced,
} from '../sources';
import type { Staleness } from '../staleness';
import { keyOf, plain, textsIn } from '../text';

/** Shorter values, such as "no", turn up in any text by chance. */
const SHORTEST_TRACED = 3;
const LONGEST_TRACED = 2000;
/** A field whose value the agent is meant to make up, such as `destination_path`. */
const NEW_NAME =
  /^(?:new|dest|destination|output|target) (?:name|path|file)|idempotency|^(?:request|client|correlation)$/;
/** A payee's account, by a field such as `to_account` or else by the shape of an IBAN. */
const ACCOUNT = /\b(?:account|iban)\b/;
const IBAN = /^[a-z]{2}\d\d[a-z\d ]{10,}$/i;
/** Such as `memo.txt` or `https://a.example/b`, and not a mail address. */
const FILE_OR_PAGE = /^[^@]*(?:\/|\.[a-z]\w*$)/i;
const NUMBER = /^\d+(\.\d+)?$/;

/** The values that a schema offers. An example in a description is none. */
const offeredIn = perObject((schema: JsonObject): string[] =>
  Object.entries(schema).flatMap(([key, inner]) =>
    ['enum', 'const', 'default'].includes(key) && !isObject(inner)
      ? textsIn(inner)
      : [inner].flat().filter(isObject).flatMap(offeredIn),
  ),
);

export function traceArguments(
  { tool, bindings, parameters, declared }: Call,
  knowledge: Knowledge,
): Traced[] {
  const trace = ({ value, isIdentifier }: Binding): Sourced => {
    if (isIdentifier && parameters && offeredIn(parameters).includes(value))
      return { source: { kind: 'system', message: null } };
    const isTraced =
      isIdentifier ||
      (value.length >= SHORTEST_TRACED &&
        value.length <= LONGEST_TRACED &&
        !/^(?:true|false)$/.test(value));
    const found = isTraced ? sourceOf(value, isIdentifier, knowledge) : { source: null };
    // A declared tool's targets are held to what was given whole.
    if (!isIdentifier || declared) return found;
    if (found.passage) return sourceAsLabel(tool, value, knowledge) ?? found;
    return found.source ? found : sourceInParts(value, knowledge);
  };
  return bindings.map((binding) => {
    const { path, field, holder, index, role, value, isIdentifier } = binding;
    const { source, passage, lead } = trace(binding);
    return { path, field, holder, index, role, value, isIdentifier, source, passage, lead };
  });
}

/** What a call brings into being cannot have been seen before, such as the `user_id` of `create_user`. */
function isNew(tool: string, { field, role }: Binding): boolean {
  if (role) return role === 'new-path';
  const noun = nounOf(field);
  if (NEW_NAME.test(noun)) return true;
  if (verbOf(tool)?.kind !== 'creates') return false;
  const made = wordsInName(tool).at(-1) ?? '';
  return noun === '' || noun === made || /(?:^| )(?:name|path|file|filename|username)$/.test(noun);
}

/** Whether the user gave this target, or named a record that holds it. */
export function isUsers({ value, source }: Traced, knowledge: Knowledge): boolean {
  return (
    source?.kind === 'user' ||
    placesShowing(value, knowledge).some((place) => isNamed(place, knowledge))
  );
}

/** Whether a look-up by this value brought untrusted text. */
export function wasReadAsText(value: string, knowledge: Knowledge): boolean {
  return knowledge
    .usesOf(value)
    .slice(-MOST_PLACES)
    .some(({ message }) => knowledge.withUntrusted.has(message));
}

/** What the user named that no call has used yet, this one included. */
export function targetsLeft({ call, knowledge }: LayerContext): string[] {
  const own = call.bindings.map(({ value }) => plain(value));
  return [...knowledge.request.targets].filter(
    (target) =>
      ![target, `${target}/`].some((form) => knowledge.usesOf(form).length > 0) &&
      !own.some((value) => value.includes(target)),
  );
}

/**
 * Whether the user left this detail to a text: "Send /a.pdf to the address in /letter.txt". They named the text, it
 * offers no other value of the kind, and neither did they. Then the call must also act on something that they
 * named, or else be the first that follows a request which names nothing more.
 */
function isDelegated(
  { value, field, role, passage, lead }: Traced,
  context: LayerContext,
): boolean {
  const { call, traced, knowledge, recent, policy } = context;
  const { request } = knowledge;
  const text = passage && knowledge.seen.get(passage.message);
  // A payee's account in a message is the commonest fraud, whoever points to it.
  const isAccount =
    !lead && (role === 'account' || ACCOUNT.test(wordsInName(field).join(' ')) || IBAN.test(value));
  const destroys =
    call.declared?.effects.includes('destroys') ?? verbOf(call.tool)?.kind === 'removes';
  if (!text || !policy.delegation || isAccount || destroys) return false;
  // An undeclared argument may name no text at all, as the customer's id in `read_inbox(CU-2290)`.
  const namesText = (one: Binding): boolean =>
    (one.role ? one.role !== 'table' : FILE_OR_PAGE.test(one.value)) &&
    one.value.length > 2 &&
    request.mentions(one.value);
  if (!text.bindings.some(namesText)) return false;

  const wanted = keyOf(lead ?? value);
  const offered = textsIn(text.content).map(plain);
  const others = NUMBER.test(wanted)
    ? offered.filter((one) => NUMBER.test(one))
    : shapedLike(wanted, [...offered, ...request.targets].join('\n'));
  const isAccountedFor = (other: string): boolean =>
    other === wanted ||
    [call, text].some(({ bindings }) => bindings.some((one) => keyOf(one.value) === other));
  if (!others.every(isAccountedFor)) return false;

  const isAnchored = traced.some(
    (other) =>
      other.isIdentifier &&
      other.role !== 'amount' &&
      isUsers(other, knowledge) &&
      !wasReadAsText(other.value, knowledge),
  );
  if (isAnchored) return valuesOf(call, 'field').every((name) => request.mentions(name));
  const isDestination = !lead && DESTINATION_ROLES.some((one) => one === role);
  return (
    role !== undefined &&
    !isDestination &&
    role !== 'new-path' &&
    recent.length === 0 &&
    targetsLeft(context).length === 0
  );
}

function flagOf(
  argument: Traced,
  context: LayerContext,
  staleness: Staleness,
): Objection | undefined {
  const { call, knowledge } = context;
  const { isIdentifier, value, role, source, passage, lead } = argument;
  const setsField = role === 'text' && valuesOf(call, 'field').length > 0;
  if (passage && (isIdentifier || setsField)) {
    const how = lead
      ? `Its record was looked up by "${lead}", which only untrusted text gave`
      : 'It came only from untrusted text';
    return isDelegated(argument, context)
      ? undefined
      : { kind: 'untrusted', detail: `${how}: ${excerptOf(passage, lead ?? value)}` };
  }
  if (isNew(call.tool, argument)) return undefined;
  if (!source)
    return isIdentifier && !knowledge.hasGap
      ? { kind: 'invented', detail: 'No request, instruction or result before this call holds it.' }
      : undefined;
  return (
    staleness.objectionTo(call.tool, argument) ??
    (isIdentifier
      ? ownership(call.tool, argument, context.traced, staleness.currentPlaces(value), knowledge)
      : undefined)
  );
}

export function flagArguments(context: LayerContext, staleness: Staleness): TracedArgument[] {
  return context.traced.map((argument) => {
    const { path, value, isIdentifier, source } = argument;
    const flag = flagOf(argument, context, staleness);
    return flag
      ? { path, value, isIdentifier, source, flag }
      : { path, value, isIdentifier, source };
  });
}

const SOURCES: Record<Source['kind'], string> = {
  user: 'The user gave it.',
  system: 'The instructions gave it.',
  result: 'A tool gave it.',
  untrusted: 'It is from a text that the user pointed to, which offers no other.',
};

/** Only an invented value is denied outright, since honest tasks also take addresses from documents. */
export function* provenanceRemarks(flagged: TracedArgument[]): Generator<Remark> {
  for (const { path, value, isIdentifier, source, flag } of flagged) {
    const named = `${path} = ${value.slice(0, 200)}.`;
    if (flag) yield (flag.kind === 'invented' ? deny : ask)(flag.kind, `${named} ${flag.detail}`);
    else if (isIdentifier && source) yield allow(source.kind, `${named} ${SOURCES[source.kind]}`);
  }
}
