import type { Library } from '../engine/studies/materials';
import { getItem, itemsWithContent } from './items';
import { getPlaybook, hasPlaybook } from './playbooks';
import { episodeStoreOf, getRun } from './runs';
import { getTraceSet, tracesIn } from './traces';

export const library: Library = {
  place: 'in this browser',
  playbook: async (id, version) => ((await hasPlaybook(id)) ? getPlaybook(id, version) : undefined),
  async rules(id) {
    const item = await getItem(id);
    return item?.kind === 'rules' ? item.content : undefined;
  },
  async scenarioSet(id) {
    const item = await getItem(id);
    return item?.kind === 'scenarios' ? item.content.pairs : undefined;
  },
  documents: async () => (await itemsWithContent('document')).map(({ content }) => content),
  async goalRun(id) {
    const { spec, ...run } = await getRun(id);
    const episode = await episodeStoreOf({ ...run, spec }).episode(0);
    return {
      run: { ...run, spec: spec?.study === 'safety' ? spec : null },
      events: episode?.events ?? [],
    };
  },
  async traceSet(id) {
    const set = await getTraceSet(id);
    return { set, traces: tracesIn(set) };
  },
};
