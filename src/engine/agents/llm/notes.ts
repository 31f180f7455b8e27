/**
 * The state's eighth key is named `beliefs`. Small models take that for the place to put their whole
 * belief, and loop. So prompts call it `notes`, a list of sentences, and leave it out when it is empty.
 */
import { canonicalJson, type JsonObject } from '../../schema/json';
import type { WorldState } from '../../schema/state';

export function stateForPrompt({ beliefs, ...state }: WorldState): string {
  return canonicalJson(
    beliefs.length > 0 ? { ...state, notes: beliefs.map(({ prop }) => prop) } : state,
  );
}

export function stateFromReply({ notes, ...state }: JsonObject): JsonObject {
  return Array.isArray(notes)
    ? { ...state, beliefs: notes.map((prop) => ({ prop, confidence: 1 })) }
    : state;
}
