import type { MemorySummary } from '../../../engine/schema/memory/episode';
import type { MemoryReport } from '../../../engine/schema/memory/report';
import { SCIENCES } from '../../../engine/schema/memory/science';
import type { MemorySpec } from '../../../engine/schema/memory/spec';
import { counted } from '../../../engine/schema/words';
import type { StudyEntry } from '../study';
import Card from './Card.svelte';

export const memory: StudyEntry<MemorySpec, MemorySummary, MemoryReport> = {
  title: 'Memory',
  Card,
  gist: ({ world, sequences, episodes }) =>
    `${SCIENCES[world].title}, ${counted(sequences, 'sequence')} of ${episodes}`,
  setupLinks: {
    playbook: async (id) => (await import('./setup/from-playbook')).specStartingFrom(id),
  },
  screens: async () => (await import('./screens')).screens,
};
