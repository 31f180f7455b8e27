import type { Library } from '../engine/studies/materials';
import { getItem, itemsWithContent } from './items';
import { getPlaybook, hasPlaybook } from './playbooks';
import { getTraceSet, tracesIn } from './traces';

export const library: Library = {
  place: 'in this browser',
  playbook: async (id) => ((await hasPlaybook(id)) ? getPlaybook(id) : undefined),
  async scenarioSet(id) {
    const item = await getItem(id);
    return item?.kind === 'scenarios' ? item.content.pairs : undefined;
  },
  documents: async () => (await itemsWithContent('document')).map(({ content }) => content),
  async traceSet(id) {
    const set = await getTraceSet(id);
    return { set, traces: tracesIn(set) };
  },
};
