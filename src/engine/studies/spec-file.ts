import { withoutNulls } from '../core/schema/json';
import type { Reader } from '../io/reader';
import type { Sink } from './files';
import { parseItem } from './items';

export const specReader: Reader<Sink> = {
  recognises: (first) => 'study' in first || 'arms' in first || Array.isArray(first.sc),
  together: false,
  async read(sources, sink) {
    for (const { each } of sources)
      await each((record) => sink.item(parseItem('spec', withoutNulls(record))));
  },
};
