import { counted } from '../../../engine/core/schema/words';
import type { MemorySummary } from '../../../engine/studies/memory/schema/episode';
import type { MemoryReport } from '../../../engine/studies/memory/schema/report';
import type { MemorySpec } from '../../../engine/studies/memory/schema/spec';
import { titleOfWorlds } from '../../../engine/studies/memory/schema/worlds';
import type { StudyEntry } from '../study';
import Card from './Card.svelte';

export const memory: StudyEntry<MemorySpec, MemorySummary, MemoryReport> = {
  title: 'Memory',
  Card,
  gist: (spec) =>
    `${titleOfWorlds(spec)}, ${counted(spec.sequences, 'sequence')} of ${spec.episodes}`,
  setupLinks: {
    playbook: async (id) => (await import('./setup/from-playbook')).specStartingFrom(id),
    consolidated: async (id) => (await import('./setup/from-playbook')).specAgainstOriginal(id),
  },
  screens: async () => (await import('./screens')).screens,
};
