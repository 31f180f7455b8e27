/** A memory that people can read, edit and exchange. */
import { entry, foreign } from '../../core/schema/entry';
import { z } from '../../core/schema/zod';
import { SCIENCE_IDS } from './parameters';
import { worldSetting } from './setting';

export const MAX_ENTRIES = 50_000;

export const playbook = z.object({
  title: z.string().max(500),
  /** The world that its estimates are about, if any. */
  world: z.enum(SCIENCE_IDS).nullable().default(null),
  /** Where they were measured, if a run here measured them. */
  setting: worldSetting.optional(),
  entries: z.array(entry).max(MAX_ENTRIES),
  foreign: foreign.optional(),
});
export type Playbook = z.infer<typeof playbook>;

/** The id itself, or if that is taken the first free one of `id-2`, `id-3` and so on. */
export function freeId(id: string, taken: { has(id: string): boolean }): string {
  let free = id;
  for (let copy = 2; taken.has(free); copy++) free = `${id.slice(0, 290)}-${copy}`;
  return free;
}
