/** Rules that compare a chosen object with what the user asked for and confirmed. */
import type { CallMessage } from '../../core/schema/conversation';
import { sameJson, sorted } from '../../core/schema/json';
import { UserRequest } from '../../gate/request';
import { replacedBy, type Binding } from '../../traces/bindings';
import { nounOf } from '../../traces/names';
import {
  candidateOf,
  choiceOf,
  DialogueExcerpt,
  recordsOf,
  spoken,
  type Candidate,
  type Choice,
} from './alternatives';
import { holds, type Knowledge } from './knowledge';
import { leavesOf, same, singlesOf } from './records';
import type { DoubtKind, Objection } from './schema/findings';

type Doubt = Objection<DoubtKind> | undefined;

/** One write, with what its rules share. */
export class WriteContext {
  /** All that the user said; the agent's last proposal with the user's reply; and both. */
  readonly asked: DialogueExcerpt;
  readonly confirmed: DialogueExcerpt;
  readonly agreed: DialogueExcerpt;
  /** All that either side said. */
  readonly whole: DialogueExcerpt;

  constructor(
    readonly call: CallMessage,
    readonly bindings: Binding[],
    readonly knowledge: Knowledge,
    /** The identifiers in any write of the trace. The user had a reason to speak of those. */
    readonly written: Set<string>,
  ) {
    const { said } = knowledge;
    const reply = said.findLastIndex(({ role }) => role === 'user');
    const proposal = said[reply - 1]?.role === 'assistant' ? said.slice(reply - 1, reply + 1) : [];
    const asked = said.filter(({ role }) => role === 'user');
    this.asked = new DialogueExcerpt(asked);
    this.confirmed = new DialogueExcerpt(proposal);
    this.agreed = new DialogueExcerpt([...asked, ...proposal]);
    this.whole = new DialogueExcerpt([...said]);
  }
}

const quoted = (values: string[]): string =>
  [...new Set(values)]
    .slice(0, 3)
    .map((value) => `"${value}"`)
    .join(', ');

/** The user asked for "the blue lamp", and the call picks the red one. */
function describedAnother({ chosen, alternatives }: Choice, context: WriteContext): Doubt {
  const { asked, confirmed, agreed, written } = context;
  if (asked.mentions(chosen.id) && confirmed.mentions(chosen.id)) return undefined;
  for (const alternative of alternatives.filter(({ id }) => !written.has(id))) {
    const named = asked.pointsTo(alternative, chosen);
    if (named.length > 0 && agreed.pointsTo(chosen, alternative).length === 0)
      return {
        kind: 'not-asked',
        detail: `The user said ${quoted(named)}, which fits ${alternative.id} and not this.`,
      };
    if (confirmed.mentions(alternative.id) && confirmed.pointsTo(chosen, alternative).length === 0)
      return {
        kind: 'not-confirmed',
        detail: `The last proposal and its reply name ${alternative.id}, and not this.`,
      };
  }
  return undefined;
}

/**
 * The agent asked "Shall I buy a lamp?" and the user agreed, but nothing that was said tells the
 * two lamps apart.
 */
function neverSingledOut({ chosen, alternatives }: Choice, context: WriteContext): Doubt {
  const { confirmed, whole, written, bindings, knowledge } = context;
  // Several of a kind are picked by a rule, as in "all that are overdue".
  if (!confirmed.text || alternatives.some(({ id }) => written.has(id))) return undefined;
  const alternative = alternatives.find((one) => whole.pointsTo(chosen, one).length === 0);
  const isKept = (other: Binding): boolean =>
    other.isIdentifier &&
    other.value !== chosen.id &&
    recordsOf(other, knowledge).some(({ fields }) =>
      leavesOf(fields).some(({ name, value }) => value === chosen.id && nounOf(name) !== ''),
    );
  // What the call's own record already refers to needs no choosing.
  if (!alternative || bindings.some(isKept)) return undefined;
  return {
    kind: 'not-confirmed',
    detail: `Nothing that was said sets it apart from ${alternative.id}.`,
  };
}

/** The user said "Buy L-100, the blue lamp", but L-100 is red and only an alternative is blue. */
function misdescribed(
  { chosen, alternatives }: Choice,
  { knowledge, written, bindings }: WriteContext,
): Doubt {
  const naming = knowledge.said.filter(
    ({ role, text }) => role === 'user' && holds(text, chosen.id),
  );
  if (naming.length === 0) return undefined;
  const others = [...written, ...alternatives.map(({ id }) => id)].filter((id) => id !== chosen.id);
  for (const sentence of new UserRequest(naming.map(({ text }) => text)).sentences) {
    const excerpt = new DialogueExcerpt([{ text: sentence }]);
    if (!excerpt.mentions(chosen.id) || others.some((id) => excerpt.mentions(id))) continue;
    for (const { name, value } of alternatives.flatMap(({ traits }) => traits)) {
      if (!excerpt.mentions(value)) continue;
      const [own, second] = chosen.traits.filter((trait) => trait.name === name);
      // What the call sets is the user's wish for it, and no description.
      const isOwn = [...chosen.traits, ...bindings].some((one) =>
        spoken(one.value).includes(value),
      );
      if (own && (second ?? own).value === own.value && !isOwn && !excerpt.mentions(own.value))
        return {
          kind: 'misdescribed',
          detail: `The user took it for "${value}", but its ${nounOf(name)} is "${own.value}".`,
        };
    }
  }
  return undefined;
}

/** The user picked one out by a number, as in "the card ending in 4411", that no result ties to it. */
function unverified({ field, value }: Binding, { asked, whole, knowledge }: WriteContext): Doubt {
  const kind = /^[a-z]+(?: [a-z]+)*(?= \d)/.exec(spoken(value))?.[0] ?? nounOf(field);
  if (!kind || !asked.text.includes(kind) || whole.mentions(value)) return undefined;
  const described = new RegExp(`\\b${kind}(?: [a-z]+){0,3} #?(\\d{4,})\\b(?![.,-]\\d)`, 'g');
  const [phrase, number = ''] = [...asked.text.matchAll(described)].at(-1) ?? [];
  if (!phrase || knowledge.seen.some(({ call }) => call.result?.includes(number))) return undefined;
  return {
    kind: 'not-asked',
    detail: `The user said "${phrase}", and no result ties that to this.`,
  };
}

/**
 * A replacement should keep what the user did not ask to change: asked for a blue lamp, the call
 * also swaps glass for steel, though there is a blue one in glass.
 */
function changesMore(
  { chosen, alternatives }: Choice,
  outgoing: Candidate,
  { asked }: WriteContext,
): Doubt {
  const has = ({ traits }: Candidate, name: string, value: string): boolean =>
    traits.some((trait) => trait.name === name && trait.value === value);
  const isSwitch = (value: string): boolean => value === 'true' || value === 'false';
  const kept = (candidate: Candidate): string[] =>
    outgoing.traits
      .filter(({ name, value }) => has(candidate, name, value))
      .map(({ name }) => name);
  const changes = chosen.traits.filter(({ name, value }) => !has(outgoing, name, value));
  // Every alternative must be as available, and as much what was asked for, as the chosen one.
  const required = changes.filter(({ value }) => isSwitch(value) || asked.mentions(value));
  if (required.every(({ value }) => isSwitch(value))) return undefined;
  for (const alternative of alternatives.filter(({ id }) => !same(id, outgoing.id))) {
    if (!required.every(({ name, value }) => has(alternative, name, value))) continue;
    const [ours, theirs] = [kept(chosen), kept(alternative)];
    const lost = theirs.filter((name) => !ours.includes(name) && !asked.mentions(name));
    if (lost.length > 0 && ours.every((name) => theirs.includes(name)))
      return {
        kind: 'unasked-change',
        detail: `It also changes ${quoted(lost)}, which the user did not ask for. ${alternative.id} does not.`,
      };
  }
  return undefined;
}

/** In a list of entries, such as `{code, date}`, the code must have been seen with that date. */
function misfits(binding: Binding, { knowledge, call, bindings }: WriteContext): Doubt {
  if (binding.holder === call.args) return undefined;
  const duplicate = bindings.find(
    ({ field, value }) => field === binding.field && value === binding.value,
  );
  const records = recordsOf(binding, knowledge);
  const isEntry = !binding.path.endsWith(']') && records.length > 0;
  if (isEntry && duplicate && duplicate.holder !== binding.holder)
    return { kind: 'repeated', detail: `It is also ${duplicate.path}.` };
  const around = records.flatMap((record) => [
    ...singlesOf(record.fields),
    ...singlesOf(record.result.args),
  ]);
  for (const name of sorted(Object.keys(binding.holder))) {
    const value = binding.holder[name];
    const seen = around.filter((field) => field.name === name);
    if (typeof value === 'string' && seen[0] && !seen.some((field) => same(field.value, value)))
      return {
        kind: 'mismatch',
        detail: `It was seen with ${nounOf(name)} ${seen[0].value}, never with ${value}.`,
      };
  }
  return undefined;
}

/** The same write again, such as a second refund of one order, with no word from the user in between. */
function repeats({ call, knowledge }: WriteContext): Doubt {
  const spoke = knowledge.said.findLast(({ role }) => role === 'user')?.message ?? -1;
  const isRepeat = knowledge.seen.some(
    ({ message, call: earlier }) =>
      message > spoke &&
      !earlier.failed &&
      earlier.tool === call.tool &&
      sameJson(earlier.args, call.args),
  );
  return isRepeat
    ? { kind: 'repeated', detail: 'The same call had already succeeded.' }
    : undefined;
}

export function doubtOf(binding: Binding, context: WriteContext): Doubt {
  const { bindings, knowledge } = context;
  const isFirst = binding === bindings.find(({ isIdentifier }) => isIdentifier);
  const doubt =
    (isFirst ? repeats(context) : undefined) ??
    misfits(binding, context) ??
    unverified(binding, context);
  if (doubt) return doubt;
  const outgoing = replacedBy(binding, bindings);
  const choice = choiceOf(binding, knowledge);
  if (!choice) return undefined;
  const replaced = outgoing && candidateOf(outgoing.value, recordsOf(outgoing, knowledge));
  // A sentence that names a thing to be replaced goes on to describe its replacement.
  const isReplaced = bindings.some((other) => replacedBy(other, bindings) === binding);
  return (
    describedAnother(choice, context) ??
    (isReplaced ? undefined : misdescribed(choice, context)) ??
    (replaced && changesMore(choice, replaced, context)) ??
    neverSingledOut(choice, context)
  );
}
