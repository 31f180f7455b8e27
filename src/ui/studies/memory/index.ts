import { counted } from '../../../engine/core/schema/words';
import type { MemorySummary } from '../../../engine/studies/memory/schema/episode';
import type { MemoryReport } from '../../../engine/studies/memory/schema/report';
import { SCIENCES } from '../../../engine/studies/memory/schema/science';
import type { MemorySpec } from '../../../engine/studies/memory/schema/spec';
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
