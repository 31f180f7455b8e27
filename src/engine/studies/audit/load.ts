/** The load that a trace realised, in the terms of the collapse study. */
import type { Json } from '../../schema/json';
import { isIdentifier } from './bindings';
import { namesAnId } from './names';
import type { Reading } from './results';

const WORD = /[^\s,;|"'()[\]{}<>=]*[\p{L}\d]/gu;
/** No identifier lacks all of these, unless its field's name says that it is one. */
const MAY_BE_A_CODE = /[\d@/]/;

/** Adds the identifiers that a result shows, as values, as keys or among the words of its own text. */
export function collectEntities({ content, ownText }: Reading, into: Set<string>): void {
  const visit = (value: Json, field: string): void => {
    if (typeof value === 'string' || typeof value === 'number') {
      const isWorthTesting =
        namesAnId(field) || (typeof value === 'string' && MAY_BE_A_CODE.test(value));
      if (isWorthTesting && !into.has(String(value)) && isIdentifier(field, value))
        into.add(String(value));
    } else if (Array.isArray(value)) {
      for (const item of value) visit(item, field);
    } else if (value && value !== true) {
      for (const key in value) {
        const inner = value[key] ?? null;
        if (typeof inner === 'object') visit(key, '');
        visit(inner, key);
      }
    }
  };
  visit(content, '');
  visit(ownText.match(WORD) ?? [], '');
}
