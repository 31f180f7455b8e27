/** The load that a trace realised, in the terms of the collapse study. */
import type { Json } from '../../core/schema/json';
import { isIdentifier } from '../../gate/bindings';
import type { ParsedResult } from '../../gate/results';

/** Takes `ORD-17` out of "(id=ORD-17)." */
const WORD = /[^\s,;|"'()[\]{}<>=]{0,200}[\p{L}\d]/gu;

/** Adds the identifiers that a result shows, as values, as keys or among the words of its own text. */
export function collectEntities({ content, ownText }: ParsedResult, into: Set<string>): void {
  const visit = (value: Json, field: string): void => {
    if (typeof value === 'string' || typeof value === 'number') {
      if (isIdentifier(field, value)) into.add(String(value));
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
