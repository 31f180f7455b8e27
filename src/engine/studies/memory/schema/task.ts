/** What a spec or a file may say of a science world. */
import { seedText, z } from '../../../core/schema/zod';
import { SCIENCE_IDS } from '../../../playbook/schema/parameters';
import { constants, difficulty, physics } from '../../../playbook/schema/setting';
import { DISTURBANCES, type DisturbanceKind } from './science';

export const disturbanceKind = z.enum(Object.keys(DISTURBANCES) as DisturbanceKind[]);
export const actionBudget = z.int().min(1).max(50);

/** All that fixes one episode of a science world. */
export const scienceTask = z.object({
  world: z.enum(SCIENCE_IDS),
  /** Of the world. Absent for 1. */
  version: z.int().min(1).optional(),
  /** With the position, it fixes all of the episode's random draws. */
  seed: seedText,
  /** It fixes the hidden parameters. By default `seed` does. */
  worldSeed: seedText.optional(),
  /** Its place in its sequence, from 1. */
  position: z.int().min(1),
  constants,
  physics,
  difficulty: difficulty.optional(),
  actions: actionBudget,
  /** With none, the score is drawn. */
  questions: z.int().min(0).max(30),
  /** The size of each disturbance that is in force. */
  disturbances: z.partialRecord(disturbanceKind, z.number().min(0)),
});
export type ScienceTask = z.infer<typeof scienceTask>;

/** Version 1 of the worlds may repeat a question, and tells a model more. Its runs replay and go on as they were. */
export function isFirstVersion({ version = 1 }: Pick<ScienceTask, 'version'>): boolean {
  return version === 1;
}
