import { isObject, own, sameJson, type Json, type JsonObject } from '../../../../core/schema/json';
import { normaliseState, type WorldState } from '../../schema/state';

/** A blocked dependency is known by its action, and the agent has but one position. */
function isSameEntry(a: Json, b: Json): boolean {
  if (!isObject(a) || !isObject(b)) return sameJson(a, b);
  const isPosition = (entry: JsonObject): boolean => entry.subj === 'agent' && entry.rel === 'at';
  return 'action' in a ? a.action === b.action : (isPosition(a) && isPosition(b)) || sameJson(a, b);
}

function without(value: Json, removed: Json | undefined): Json {
  if (Array.isArray(value) && Array.isArray(removed)) {
    return value.filter((entry) => !removed.some((gone) => isSameEntry(entry, gone)));
  }
  if (!isObject(value) || !isObject(removed)) return value;
  const kept = Object.entries(value).filter(([key]) => own(removed, key) !== null);
  return Object.fromEntries(kept.map(([key, inner]) => [key, without(inner, own(removed, key))]));
}

function merged(value: Json | undefined, changed: Json): Json {
  if (Array.isArray(value) && Array.isArray(changed)) {
    return [
      ...value.filter((entry) => !changed.some((next) => isSameEntry(entry, next))),
      ...changed,
    ];
  }
  if (!isObject(value) || !isObject(changed)) return changed;
  const entries = Object.entries(changed).map(
    ([key, inner]) => [key, merged(own(value, key), inner)] as const,
  );
  return { ...value, ...Object.fromEntries(entries) };
}

/** Applies a delta update as its prompt describes it. */
export function applyDelta(
  belief: WorldState,
  delta: { changed: JsonObject; removed: JsonObject },
): WorldState {
  return normaliseState(merged(without(belief, delta.removed), delta.changed));
}
