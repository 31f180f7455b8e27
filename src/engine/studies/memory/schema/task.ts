/** What a spec or a file may say of a science world. */
import { z } from '../../../core/schema/zod';
import { scienceId } from '../../../playbook/schema/parameters';
import { seedText } from '../../../run/schema/spec';
import { DISTURBANCES, type DisturbanceKind } from './science';

export const disturbanceKind = z.enum(Object.keys(DISTURBANCES) as DisturbanceKind[]);
export const constants = z.enum(['drawn', 'classic']);
export const physics = z.enum(['linear', 'realistic']);
export const actionBudget = z.int().min(1).max(50);

/** All that fixes one episode of a science world. */
export const scienceTask = z.object({
  world: scienceId,
  /** It fixes the hidden parameters, and with the position all of the episode's random draws. */
  seed: seedText,
  /** Its place in its sequence, from 1. */
  position: z.int().min(1),
  constants,
  physics,
  actions: actionBudget,
  /** With none, the score is drawn. */
  questions: z.int().min(0).max(30),
  /** The size of each disturbance that is in force. */
  disturbances: z.partialRecord(disturbanceKind, z.number().min(0)),
});
export type ScienceTask = z.infer<typeof scienceTask>;
