/** Everything in which a spec's arms differ, whatever their study. */
import { canonicalJson, isObject, type Json } from '../../core/schema/json';

export interface Difference {
  /** From the arm to the setting, such as `['agent', 'loop']`. */
  path: string[];
  /** Each value with the arms that have it. Null is a setting that is left unset. */
  sides: { value: Json; arms: number[] }[];
}

/** A price is one setting, however many rates it has. */
export const PRICE = 'usdPerMillion';

type Held = [arm: number, value: Json];

function sidesOf(held: Held[]): Difference['sides'] {
  const sides = new Map<string, Difference['sides'][number]>();
  for (const [arm, value] of held) {
    const key = canonicalJson(value);
    sides.set(key, { value, arms: [...(sides.get(key)?.arms ?? []), arm] });
  }
  return [...sides.values()];
}

/** Things of different kinds have different settings, so those are compared within each kind. */
function differencesAt(path: string[], held: Held[]): Difference[] {
  const sides = sidesOf(held);
  if (sides.length < 2) return [];
  const objects = held.map(([, value]) => value).filter(isObject);
  if (objects.length < held.length || path.at(-1) === PRICE) return [{ path, sides }];

  const field = (name: string): Held[] =>
    held.map(([arm], index) => [arm, objects[index]?.[name] ?? null]);
  const kinds = sidesOf(field('kind'));
  if (kinds.length > 1) {
    const within = kinds.flatMap(({ arms }) =>
      differencesAt(
        path,
        held.filter(([arm]) => arms.includes(arm)),
      ),
    );
    return [{ path, sides: kinds }, ...within];
  }
  const names = new Set(objects.flatMap((object) => Object.keys(object)));
  return [...names].flatMap((name) => differencesAt([...path, name], field(name)));
}

/** Names are labels, and no difference. */
export function differencesBetween(arms: (object & { name?: string })[]): Difference[] {
  return differencesAt(
    [],
    arms.map(({ name, ...settings }, arm) => [arm, settings as Json]),
  );
}
