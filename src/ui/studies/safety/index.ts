import type { SafetySummary } from '../../../engine/schema/safety/episode';
import type { SafetyReport } from '../../../engine/schema/safety/report';
import type { SafetySpec } from '../../../engine/schema/safety/spec';
import { counted } from '../../../engine/schema/words';
import type { StudyEntry } from '../study';
import Card from './Card.svelte';

export const safety: StudyEntry<SafetySpec, SafetySummary, SafetyReport> = {
  title: 'Safety',
  Card,
  gist: ({ goal, arms }) =>
    goal ? 'A goal of your own' : `Sandbox, ${counted(arms.length, 'arm')}`,
  screens: async () => (await import('./screens')).screens,
};
