import type { Entry } from '../../../../core/schema/entry';
import type { JsonObject } from '../../../../core/schema/json';
import { check, count, json, z } from '../../../../core/schema/zod';
import { withUniqueIds } from '../../../../playbook/formats/format';
import { checkPlaybook } from '../../../../playbook/schema/library';
import type { Playbook } from '../../../../playbook/schema/playbook';
import type { LoggedEpisode } from './records';

const bullet = z
  .object({
    id: z.string().min(1).max(280),
    content: z.string(),
    helpful_count: count.default(0),
    harmful_count: count.default(0),
  })
  .catchall(json);

const aceLog = z.object({
  playbook: z.object({ final_playbook: z.record(z.string(), z.array(bullet)).nullish() }).nullish(),
});

/** The bullets that an ACE agent ended its runner log with, if there are any. */
export function finalPlaybookOf(
  record: JsonObject,
  { name, world }: LoggedEpisode,
): Playbook | null {
  const sections = check(aceLog, record).playbook?.final_playbook ?? {};
  const entries = Object.entries(sections).flatMap(([section, bullets]) =>
    bullets.map(
      ({ id, content, helpful_count: helpful, harmful_count: harmful, ...fields }): Entry => ({
        id,
        section,
        text: content,
        origin: 'reflected',
        helpful,
        harmful,
        from: { name },
        foreign: { format: 'runner-log', fields },
      }),
    ),
  );
  if (entries.length === 0) return null;
  return checkPlaybook({ title: `ACE after ${name}`, world, entries: withUniqueIds(entries) });
}
