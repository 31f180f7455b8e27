/** How the user words things. Every record is named as it stands at that moment. */
import { groups, sort } from 'd3';
import { canonicalJson, sorted, type Json } from '../../../../../core/schema/json';
import { nounOf, splitName, verbOf, wordsInName } from '../../../../../gate/names';
import { bindingsOf, PLACEHOLDER } from '../../../schema/workflow';
import { fieldsOf } from '../records';
import type { Request, Slot } from './calls';
import type { Desk } from './desk';

export const spoken = (name: string): string =>
  splitName(name)
    .join(' ')
    .replace(/ (?=\d)/g, '');
export const capitalised = (text: string): string =>
  text.replace(/^[a-z]/, (first) => first.toUpperCase());
export const valueText = (value: Json | undefined): string => canonicalJson(value ?? null);

export function listed(parts: string[]): string {
  const last = parts.at(-1) ?? '';
  if (parts.length < 2) return last;
  const isPlain = parts.length === 2 && !parts.some((part) => part.includes(' and '));
  return `${parts.slice(0, -1).join(', ')}${isPlain ? '' : ','} and ${last}`;
}

export function byId({ records }: Desk, id: string): string {
  return `${spoken(records.entityOf(id).name)} ${id}`;
}

/** By its fields alone. */
export function phraseOf({ records }: Desk, id: string): string {
  const [entity, props] = [records.entityOf(id), records.propsOf(id)];
  if (entity.phrase) return entity.phrase.replace(PLACEHOLDER, (_, field) => String(props[field]));
  const fields = fieldsOf(entity).map((field) => `${spoken(field)} ${valueText(props[field])}`);
  const all = [fields.slice(0, -1).join(', '), fields.at(-1)].filter(Boolean).join(' and ');
  return `the ${spoken(entity.name)} with ${all}`;
}

/** So that just one record fits. An owner goes without saying, and so does a parent that `placeOf` has words for. */
export function nameOf(
  desk: Desk,
  id: string,
  placeOf: (parent: string) => string | undefined = () => undefined,
): string {
  const { records } = desk;
  if (desk.isOwner(id) || !records.isDistinct(id)) return byId(desk, id);
  const places = records
    .parentsOf(id)
    .map((parent) =>
      desk.isOwner(parent) ? '' : (placeOf(parent) ?? ` in ${byId(desk, parent)}`),
    );
  return phraseOf(desk, id) + places.join('');
}

/** `borrowed` gives, by argument, an earlier request that has the same record or value. */
export function requestText(desk: Desk, request: Request, borrowed: Map<string, number>): string {
  const { tool, slots, values } = request;
  const isOnly = (entity: string): boolean =>
    slots.filter((slot) => slot.entity === entity).length === 1;
  const placeOf = (parent: string): string | undefined => {
    const slot = slots.find(({ id, entity }) => id === parent && isOnly(entity));
    return slot && (tool.request ? '' : ` from that ${spoken(slot.entity)}`);
  };
  const textOf = (arg: string): string => {
    const bound = slots.filter((slot) => slot.arg === arg);
    if (borrowed.has(arg))
      return `the same ${spoken(bound[0]?.entity ?? arg)} as in request ${borrowed.get(arg)}`;
    if (bound.length === 0) return valueText(values[arg]);
    return listed(
      bound.map(({ id, isDescribed }) =>
        isDescribed ? nameOf(desk, id, placeOf) : byId(desk, id),
      ),
    );
  };
  if (tool.request) return capitalised(tool.request.replace(PLACEHOLDER, (_, arg) => textOf(arg)));

  return plainRequest(desk, request, textOf);
}

/** Where a tool has no wording of its own: what its name says, then each record, and then the values. */
function plainRequest(desk: Desk, request: Request, textOf: (arg: string) => string): string {
  const { tool, slots, values } = request;
  const [verb, ...object] = splitName(tool.name);
  const opening =
    verb === verbOf(tool.name)?.word && object.length > 0
      ? `Please ${verb} the ${object.join(' ')}.`
      : `Please call ${tool.name}.`;
  const bindings = bindingsOf(tool);
  const named = `_${wordsInName(tool.name).join('_')}_`;
  const isSubject = ({ entity }: Slot): boolean =>
    named.includes(`_${wordsInName(entity).join('_')}_`);
  // An owner goes without saying, unless there is nothing else to say.
  const told = slots.filter(
    ({ id, entity }) =>
      !desk.isOwner(id) ||
      slots.length === 1 ||
      slots.some((other) => other.entity === entity && other.id !== id),
  );
  const sentences = groups(
    sort(told, (slot) => !isSubject(slot)),
    ({ arg }) => arg,
  ).map(([arg, [slot]], place) => {
    const { entity = '' } = slot ?? {};
    if (bindings.some((other) => other.entity === entity && other.arg !== arg))
      return `For ${arg}, use ${textOf(arg)}.`;
    const role = nounOf(arg);
    if (role && role !== wordsInName(entity).join(' '))
      return `As the ${role}, use ${textOf(arg)}.`;
    return `${place === 0 ? 'I mean' : 'Use'} ${textOf(arg)}.`;
  });
  const settings = sorted(Object.keys(values)).map((arg) => `${spoken(arg)} to ${textOf(arg)}`);
  return [opening, ...sentences, ...(settings.length > 0 ? [`Set ${listed(settings)}.`] : [])].join(
    ' ',
  );
}
