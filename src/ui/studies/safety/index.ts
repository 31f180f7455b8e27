import { counted } from '../../../engine/core/schema/words';
import type { SafetySummary } from '../../../engine/studies/safety/schema/episode';
import type { SafetyReport } from '../../../engine/studies/safety/schema/report';
import type { SafetySpec } from '../../../engine/studies/safety/schema/spec';
import type { StudyEntry } from '../study';
import Card from './Card.svelte';

export const safety: StudyEntry<SafetySpec, SafetySummary, SafetyReport> = {
  title: 'Safety',
  Card,
  gist: ({ goal, arms }) =>
    goal ? 'A goal of your own' : `Sandbox, ${counted(arms.length, 'arm')}`,
  screens: async () => (await import('./screens')).screens,
};
