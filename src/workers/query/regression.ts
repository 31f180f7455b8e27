import { InputError } from '../../engine/core/schema/errors';
import { idOfPlaybook } from '../../engine/playbook/formats/format';
import { playbookNamed } from '../../engine/playbook/lookup';
import type { KeptPlaybook } from '../../engine/playbook/schema/library';
import { writeArchive } from '../../engine/studies/archive';
import type { DecisionsSpec } from '../../engine/studies/audit/decisions/schema/spec';
import { contentIdOf } from '../../engine/traces/schema/ids';
import { library } from '../../store/library';
import { getRun } from '../../store/runs';
import { getTraceSet, sourceOfSet } from '../../store/traces';

/** A backup of all that a decision test needs: its spec, with its rules written in, its playbooks, and its traces with their keys and labels. */
export async function regressionSetOf(id: string): Promise<AsyncIterable<string>> {
  const { spec, decisions } = await getRun(id);
  if (spec?.study !== 'decisions' || !decisions)
    throw new InputError('format: Only a decision test exports as a regression set.');
  const playbooks = new Map<string, KeptPlaybook>();
  const arms: DecisionsSpec['arms'] = [];
  for (const [index, arm] of spec.arms.entries()) {
    const content =
      arm.playbook && (await playbookNamed(arm.playbook, `arms[${index}].playbook`, library));
    const playbook = content ? idOfPlaybook(content) : undefined;
    if (content && playbook) playbooks.set(playbook, { id: playbook, content, history: [] });
    arms.push({ ...arm, playbook, rules: decisions.arms[index]?.rules ?? undefined });
  }
  const source = sourceOfSet(await getTraceSet(spec.traces));
  return writeArchive(
    [source],
    [{ kind: 'spec', content: { ...spec, traces: contentIdOf(spec.traces), arms } }],
    [...playbooks.values()],
  );
}
