/** Entities, as the names of tools and arguments suggest them. */
import pluralize from 'pluralize';
import { perName } from '../../../core/memo';
import { beforeBy, namesAnId, nounOf, splitName, verbOf, wordsInName } from '../../../gate/names';

/** Not every word goes to the library, which would make "datum" of "data" and "io" of "ios". */
const PLURAL = /^ids$|^.{3,}s$|^(?:people|children)$/;

const singularsIn = perName((name) =>
  splitName(name).map((word) => (PLURAL.test(word) ? pluralize.singular(word) : word)),
);

/**
 * For `paymentMethodIds`, payment_method. Empty for a bare `id`, and undefined for what is no id. A number, key or
 * code is an id only of a thing that `isThing` knows: `ticket_number` may be, and `phone_number` may not.
 */
export function subjectOfId(
  name: string,
  isThing: (subject: string) => boolean,
): string | undefined {
  const subject = singularsIn(name).slice(0, -1).join('_');
  const isNumbered = subject !== '' && nounOf(name) !== wordsInName(name).join(' ');
  return namesAnId(name) || (isNumbered && isThing(subject)) ? subject : undefined;
}

/** Words that name no entity: `get_order_details` acts on an order. */
const FILLER = /^(?:detail|info|information|data|all|one|the)$/;

/** What a tool acts on: the last noun before any "by", as in `get_user_by_id` and `issues.delete`. */
export function subjectOfTool(tool: string): string | undefined {
  const verb = wordsInName(tool).indexOf(verbOf(tool)?.word ?? '');
  return beforeBy(singularsIn(tool)).findLast(
    (word, place) => place !== verb && !FILLER.test(word),
  );
}

/** The entity that a name ends in, so that `new_items` means item. The longest goes first. */
export function entityEnding(name: string, entities: Iterable<string>): string | undefined {
  const ending = `_${singularsIn(name).join('_')}`;
  return [...entities]
    .sort((a, b) => b.length - a.length)
    .find((entity) => ending.endsWith(`_${entity}`));
}

/** The entities that a tool's name mentions, in its order. */
export function entitiesIn(tool: string, entities: Iterable<string>): string[] {
  const spelled = `_${singularsIn(tool).join('_')}_`;
  const placeOf = (entity: string): number => spelled.indexOf(`_${entity}_`);
  return [...entities]
    .filter((entity) => placeOf(entity) >= 0)
    .sort((a, b) => placeOf(a) - placeOf(b));
}

/** For `variants`, variant. */
export const singularOf = (name: string): string => usableName(singularsIn(name).join('_'));

/** As a workflow accepts it. */
export function usableName(name: string): string {
  return (
    name
      .replace(/[^\w-]+/g, '_')
      .replace(/^[^A-Za-z]+/, '')
      .slice(0, 60) || 'unnamed'
  );
}
