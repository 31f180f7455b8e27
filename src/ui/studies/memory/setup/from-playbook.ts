import { InputError } from '../../../../engine/core/schema/errors';
import { modelsOf } from '../../../../engine/models/schema/endpoints';
import type { Playbook } from '../../../../engine/playbook/schema/playbook';
import type { MemorySpecInput } from '../../../../engine/studies/memory/schema/spec';
import { parseSpec } from '../../../../engine/studies/schema/spec';
import { lab, publicApi } from '../../../../workers/client';

/** Far from any seed that the playbook may have learned on, so that it meets none of its own episodes again. */
const FRESH_SEED = 5_000_001;

async function storedPlaybook(id: string): Promise<Playbook> {
  if (!(await lab.playbooks()).some((stored) => stored.id === id))
    throw new InputError(`There is no playbook "${id}".`);
  return (await publicApi.report(id)) as Playbook;
}

/** With the hidden parameters that its estimates are about, where those are known. */
function specInWorldOf({ world, setting }: Playbook): MemorySpecInput {
  const common = { study: 'memory', world: world ?? 'hot_pot' } as const;
  if (!setting) return common;
  const { change, ...fields } = setting;
  const disturbances = change === undefined ? [] : [{ kind: 'change', size: change } as const];
  return { ...common, ...fields, disturbances, seed: FRESH_SEED };
}

/** Estimates can be a Bayesian agent's priors. A playbook of words alone needs a model to read it. */
export async function specStartingFrom(id: string): Promise<MemorySpecInput> {
  const playbook = await storedPlaybook(id);
  const common = specInWorldOf(playbook);

  if (playbook.entries.some(({ estimates = {} }) => Object.keys(estimates).length > 0)) {
    const memory = { kind: 'playbook', startFrom: id } as const;
    return { ...common, arms: [{ agent: { kind: 'simple-world-model' }, memory }] };
  }
  const [model] = (await lab.presets()).flatMap(({ spec }) => modelsOf(parseSpec(spec)));
  if (!model) throw new Error('No preset names a model.');
  const arms = [{ agent: { kind: 'ace', model }, memory: { kind: 'ace', startFrom: id } } as const];
  return { ...common, sequences: 1, episodes: 5, arms };
}

/** `consolidated` is `id@version`. It plays against the version before, and neither learns any more. */
export async function specAgainstOriginal(consolidated: string): Promise<MemorySpecInput> {
  const [id = '', version] = consolidated.split('@');
  const starts = { original: `${id}@${Number(version) - 1}`, consolidated };
  const arms = Object.entries(starts).map(([name, startFrom]) => ({
    name,
    memory: { kind: 'playbook', startFrom, frozenAfter: 0 } as const,
  }));
  return {
    ...specInWorldOf(await storedPlaybook(id)),
    episodes: 3,
    arms: [...arms, { name: 'no memory', memory: 'none' }],
  };
}
