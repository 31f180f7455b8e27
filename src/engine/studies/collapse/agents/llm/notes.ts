/**
 * The state's eighth key is named `beliefs`. Small models take that for the place to put their whole
 * belief, and loop. So prompts call it `notes`, a list of sentences, and leave it out when it is empty.
 */
import { perObject } from '../../../../core/memo';
import { canonicalJson, isObject, type Json, type JsonObject } from '../../../../core/schema/json';
import { EMPTY_STATE, type WorldState } from '../../schema/state';

/** A belief goes into three prompts, and is written out once. */
export const stateForPrompt = perObject(({ beliefs, ...state }: WorldState): string =>
  canonicalJson(beliefs.length > 0 ? { ...state, notes: beliefs.map(({ prop }) => prop) } : state),
);

const STATE_KEYS = [...Object.keys(EMPTY_STATE), 'notes'];

/** A small model drops a closing brace, which leaves the later keys inside `locations` or `objects`. */
function unnested(state: JsonObject): JsonObject {
  const entries = Object.entries(state).flatMap(([key, value]): [string, Json][] => {
    if (!isObject(value)) return [[key, value]];
    const isStray = ([inner]: [string, Json]): boolean =>
      STATE_KEYS.includes(inner) && !Object.hasOwn(state, inner);
    const members = Object.entries(value);
    return [
      [key, Object.fromEntries(members.filter((member) => !isStray(member)))],
      ...members.filter(isStray),
    ];
  });
  return Object.fromEntries(entries);
}

export function stateFromReply(reply: JsonObject): JsonObject {
  const { notes, ...state } = unnested(reply);
  return Array.isArray(notes)
    ? { ...state, beliefs: notes.map((prop) => ({ prop, confidence: 1 })) }
    : state;
}
