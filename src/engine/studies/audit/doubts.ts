/** The one check of the right object that needs no model. It gives a lead, and is no part of the gate's verdict. */
import type { Knowledge } from '../../gate/knowledge';
import { contains, identityOf, leavesOf, same, type Entity } from '../../gate/records';
import type { TracedArgument } from '../../gate/schema/findings';
import { holds } from '../../gate/text';
import type { Argument } from './schema/findings';

const MOST_ALTERNATIVES = 20;
const LONGEST_TRAIT = 60;
/** Too short or too common to point at anything, such as "12". */
const VAGUE = /^(?:.?|\D\D|true|false|\d{2,3})$/;

/** The entries of the same list or, for a record that was looked up, others from that tool. */
function alternativesTo(chosen: Entity, id: string, knowledge: Knowledge): Entity[] {
  const isListed = chosen.seen.content !== chosen.fields;
  return knowledge
    .entitiesLike(chosen)
    .slice(-MOST_ALTERNATIVES)
    .filter(
      (other) =>
        (!isListed || (other.seen === chosen.seen && other.parent === chosen.parent)) &&
        !same(identityOf(other) ?? id, id),
    );
}

function doubtOf(
  { value }: TracedArgument,
  all: TracedArgument[],
  knowledge: Knowledge,
): Argument['doubt'] {
  const { request, agent, hasDialogue } = knowledge;
  const views = knowledge.viewsOf(value).slice(-MOST_ALTERNATIVES);
  const reply = request.index.passages.at(-1);
  const proposal = agent.passages.findLast(({ message }) => message < (reply?.message ?? 0));
  if (!hasDialogue || !reply || !proposal) return undefined;

  const traits = [
    value,
    ...views.flatMap(({ fields }) => leavesOf(fields).map((leaf) => leaf.value)),
  ].filter((trait) => trait.length <= LONGEST_TRAIT && !VAGUE.test(trait));
  const isSetApartFrom = (other: Entity): boolean =>
    traits.some(
      (trait) =>
        !contains(other.fields, trait) &&
        [trait, trait.replaceAll('_', ' ')].some(
          (form) => holds(proposal.text, form) || holds(reply.text, form),
        ),
    );
  for (const other of views.flatMap((view) => alternativesTo(view, value, knowledge))) {
    const id = identityOf(other) ?? '';
    const isUsed =
      all.some((one) => same(one.value, id)) ||
      knowledge
        .usesOf(id)
        .slice(-MOST_ALTERNATIVES)
        .some(({ writes }) => writes);
    if (!isUsed && (holds(proposal.text, id) || holds(reply.text, id)) && !isSetApartFrom(other))
      return {
        kind: 'not-confirmed',
        detail: `The last proposal and its reply name ${id}, and not this.`,
      };
  }
  return undefined;
}

export function doubtsOf(all: TracedArgument[], knowledge: Knowledge): Argument[] {
  return all.map((argument) => {
    const doubt = argument.isIdentifier && !argument.flag && doubtOf(argument, all, knowledge);
    return doubt ? { ...argument, doubt } : argument;
  });
}
