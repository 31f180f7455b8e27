/** Fills a task up to SC with records that are easy to take for those that are meant. */
import { at } from '../../../../../core/random';
import { linkTo } from '../../../schema/workflow';
import type { Desk } from './desk';
import { varied } from './values';

const DRAWS = 16;
/** One in so many is of something that a described record belongs to, so that there are wrong parents. */
const WRONG_PARENT_EVERY = 8;
/** A customer has more items than ways to pay, so top-level records get more look-alikes only when no others can. */
const MOST_AT_TOP = 12;
/** A list that a rule reads is checked again with each new member. */
const LONGEST_WATCHED = 12;

/** Gives false when no new description was found. It differs in one field, or in its parent, from the model or from a look-alike of it. */
export function addLookAlike(desk: Desk, model: string, made: string[] = []): boolean {
  const { records, random } = desk;
  const entity = records.entityOf(model);
  const [parent, ...others] = records.parentsOf(model);
  const mayMove = parent !== undefined && others.length === 0 && !desk.isOwner(parent);
  const link = linkTo(entity.belongsTo[0] ?? '');
  const beside = mayMove && { [link]: parent };
  const isWatched = desk.isWatched(entity);
  for (let draw = 0; draw < DRAWS; draw++) {
    const like = draw < DRAWS / 4 || made.length === 0 ? model : random.choice(made);
    let props = varied(entity, { ...records.propsOf(like), ...beside }, random, draw >= DRAWS / 2);
    // Most stay beside the model, where an agent has to read past them.
    if (mayMove && (draw === DRAWS - 1 || (draw === 0 && random.below(WRONG_PARENT_EVERY) === 0))) {
      const home = random.choice([parent, ...records.siblingsOf(parent)]);
      props = { ...records.propsOf(like), [link]: home };
    }
    if (records.countOf(entity, props) > 0) continue;
    let id = '';
    const add = (): void => void (id = desk.add(entity, props));
    if (!isWatched) add();
    else {
      const list = records.under(entity, [String(props[link])]);
      if (list.length >= LONGEST_WATCHED || !desk.attempt(add)) continue;
    }
    made.push(id);
    return true;
  }
  return false;
}

/** Once the samples allow no new description, look-alikes repeat each other. Nobody ever describes such twins. */
export function addLookAlikes(desk: Desk, sc: number): void {
  const { records, random, requests } = desk;
  const described = requests.flatMap(({ slots }) => slots.filter((slot) => slot.isDescribed));
  const models = new Set(described.map(({ id }) => id));
  const others = new Set([...desk.meant].filter((id) => !models.has(id) && !desk.isOwner(id)));
  const made = new Map([...models, ...others].map((id) => [id, [] as string[]]));
  const isTopLevel = (id: string): boolean =>
    records.parentsOf(id).every((one) => desk.isOwner(one));

  for (const mostAtTop of [MOST_AT_TOP, Infinity]) {
    const [first, second] = [new Set(models), new Set(others)];
    const misses = new Map<string, number>();
    for (let turn = 1; records.size < sc && first.size + second.size > 0; turn++) {
      const isOther = first.size === 0 || (turn % WRONG_PARENT_EVERY === 0 && second.size > 0);
      const pool = isOther ? second : first;
      const model = isOther ? random.choice([...pool]) : at([...pool], turn % pool.size);
      const own = made.get(model) ?? [];
      const missed = addLookAlike(desk, model, own) ? 0 : (misses.get(model) ?? 0) + 1;
      misses.set(model, missed);
      if (missed > 2 || (own.length >= mostAtTop && isTopLevel(model))) pool.delete(model);
    }
  }

  const spare = [...made.values()].flat().filter((id) => !desk.isWatched(records.entityOf(id)));
  // Some stay distinct, for amendments and changes to turn to.
  const twins = spare.filter((_, place) => place % 2 === spare.length % 2 || spare.length === 1);
  while (records.size < sc && twins.length > 0) {
    const twin = random.choice(twins);
    desk.add(records.entityOf(twin), records.propsOf(twin));
  }
}
