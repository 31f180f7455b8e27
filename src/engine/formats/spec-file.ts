import { parseSpec } from '../schema/spec';
import type { Reader } from './format';

export const specReader: Reader = {
  recognises: (first) => 'study' in first || 'arms' in first || Array.isArray(first.sc),
  together: false,
  async read(sources, sink) {
    for (const { each } of sources) await each((record) => sink.spec(parseSpec(record)));
  },
};
