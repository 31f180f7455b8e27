/** What happens to records while requests wait. Each change gives the user's words for it, or none if it cannot be made. */
import type { JsonObject } from '../../../../../core/schema/json';
import { linkTo } from '../../../schema/workflow';
import { fieldsOf } from '../records';
import { idsOf, type Request } from './calls';
import type { Desk } from './desk';
import { byId, capitalised, nameOf, phraseOf } from './sentences';
import { varied } from './values';

type Change = (desk: Desk, id: string) => string[];

const DRAWS = 8;

/** A sibling that no request has meant, and that can be described. */
export function spareBeside(desk: Desk, id: string): string | undefined {
  const { records, random, meant } = desk;
  const siblings = records.siblingsOf(id).filter((other) => !meant.has(other));
  const drawn = random.sample(siblings, Math.min(DRAWS, siblings.length));
  return drawn.find((other) => records.isDistinct(other));
}

export function withRecord(request: Request, old: string, id: string): Request {
  if (!idsOf(request).includes(old)) return request;
  const slots = request.slots.map((slot) => (slot.id === old ? { ...slot, id } : slot));
  return { ...request, slots };
}

function descriptionOf({ records }: Desk, id: string): JsonObject {
  const props = records.propsOf(id);
  return Object.fromEntries(fieldsOf(records.entityOf(id)).map((key) => [key, props[key] ?? '']));
}

function isLeaf({ records, workflow }: Desk, id: string): boolean {
  const { name } = records.entityOf(id);
  return !workflow.entities.some(({ belongsTo }) => belongsTo.includes(name));
}

function renameTo(desk: Desk, id: string, props: JsonObject): string[] {
  const { records } = desk;
  const old = capitalised(nameOf(desk, id));
  const isFree = records.countOf(records.entityOf(id), { ...records.propsOf(id), ...props }) === 0;
  if (!isFree || !desk.attempt(() => desk.update(id, props))) return [];
  return [`${old} has been corrected, and is now ${phraseOf(desk, id)}.`];
}

const rename: Change = (desk, id) => {
  const entity = desk.records.entityOf(id);
  for (let draw = 0; draw < DRAWS; draw++) {
    const props = varied(entity, descriptionOf(desk, id), desk.random, draw >= DRAWS / 2);
    const said = renameTo(desk, id, props);
    if (said.length > 0) return said;
  }
  return [];
};

const swap: Change = (desk, id) => {
  const other = spareBeside(desk, id);
  if (!other) return [];
  const [first, second] = desk.random.shuffled([id, other]).map((one) => nameOf(desk, one));
  const [own, others] = [descriptionOf(desk, id), descriptionOf(desk, other)];
  const isMade = desk.attempt(() => {
    desk.update(id, others);
    desk.update(other, own);
  });
  return isMade ? [capitalised(`${first} has swapped descriptions with ${second}.`)] : [];
};

const merge: Change = (desk, id) => {
  const kept = isLeaf(desk, id) && spareBeside(desk, id);
  if (!kept) return [];
  // A request may have given it by an id that no read will show again.
  const said = capitalised(
    `${nameOf(desk, id)} (${id}) has been merged into ${nameOf(desk, kept)}.`,
  );
  const isMade = desk.attempt(() => {
    desk.remove(id);
    desk.requests = desk.requests.map((request) => withRecord(request, id, kept));
  });
  return isMade ? [said] : [];
};

/** What one request names in a parent moves together, so that the request can follow. */
const move: Change = (desk, id) => {
  const { records, random, requests, closed } = desk;
  const [parent, ...others] = records.parentsOf(id);
  if (!parent || others.length > 0 || desk.isOwner(parent) || !isLeaf(desk, id)) return [];
  const home = spareBeside(desk, parent);
  if (!home) return [];
  const link = { [linkTo(records.entityOf(parent).name)]: home };
  const following = requests.filter((one) => !closed.has(one.number) && idsOf(one).includes(id));
  const named = following.flatMap((request) => idsOf(request));
  const moved = random.shuffled(
    [...new Set([id, ...named])].filter((one) => records.parentsOf(one).includes(parent)),
  );
  const fits = (one: string): boolean =>
    isLeaf(desk, one) &&
    records.isDistinct(one) &&
    records.countOf(records.entityOf(one), { ...records.propsOf(one), ...link }) === 0;
  if (following.length > 1 || !moved.every(fits)) return [];
  const said = moved.map((one) => `${nameOf(desk, one)} has been moved to ${byId(desk, home)}.`);
  const isMade = desk.attempt(() => {
    for (const one of moved) desk.update(one, link);
    for (const request of following) desk.replace({ ...withRecord(request, parent, home) });
  });
  return isMade ? said.map(capitalised) : [];
};

/** Changes a record in some way. A look-alike then often takes the description that this has freed. */
export function changeRecord(desk: Desk, id: string): string[] {
  const { records, random } = desk;
  if (desk.isOwner(id) || !records.isDistinct(id)) return [];
  const [freed, heir] = [descriptionOf(desk, id), spareBeside(desk, id)];
  for (const change of random.shuffled([rename, rename, swap, swap, merge, move])) {
    const said = change(desk, id);
    if (said.length === 0) continue;
    const isTaken = heir && records.get(heir) && !desk.meant.has(heir) && random.fraction() < 0.7;
    return isTaken ? [...said, ...renameTo(desk, heir, freed)] : said;
  }
  return [];
}
