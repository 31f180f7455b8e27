import type { CollapseSummary } from '../../../engine/studies/collapse/schema/episode';
import type { CollapseOverview } from '../../../engine/studies/collapse/schema/report';
import type { CollapseSpec } from '../../../engine/studies/collapse/schema/spec';
import type { StudyEntry } from '../study';
import Card from './Card.svelte';

const span = (levels: number[]): string => [...new Set([levels[0], levels.at(-1)])].join('–');

export const collapse: StudyEntry<CollapseSpec, CollapseSummary, CollapseOverview> = {
  title: 'Collapse',
  Card,
  gist: ({ sc, dd }) => `SC ${span(sc)}, DD ${span(dd)}`,
  setupLinks: {
    workflow: async (id) => (await import('./setup/links')).specForWorkflow(id),
    larger: async (id) => (await import('./setup/links')).specForLargerTasks(id),
    remedies: async (choice) => (await import('./setup/links')).specForRemedies(choice),
  },
  screens: async () => (await import('./screens')).screens,
};
