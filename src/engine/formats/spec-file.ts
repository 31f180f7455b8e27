import type { Reader } from './format';
import { parseItem } from './items';

/** Python writes None for a field that it leaves unset. */
function withoutNulls(record: object): unknown {
  return JSON.parse(JSON.stringify(record), (_name, value: unknown) => value ?? undefined);
}

export const specReader: Reader = {
  recognises: (first) => 'study' in first || 'arms' in first || Array.isArray(first.sc),
  together: false,
  async read(sources, sink) {
    for (const { each } of sources)
      await each((record) => sink.item(parseItem('spec', withoutNulls(record))));
  },
};
