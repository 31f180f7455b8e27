import { InputError } from '../../../../engine/core/schema/errors';
import { modelsOf } from '../../../../engine/models/schema/endpoints';
import type { Playbook } from '../../../../engine/playbook/schema/playbook';
import type { MemorySpecInput } from '../../../../engine/studies/memory/schema/spec';
import { parseSpec } from '../../../../engine/studies/schema/spec';
import { lab, publicApi } from '../../../../workers/client';

/** Estimates can be a Bayesian agent's priors. A playbook of words alone needs a model to read it. */
export async function specStartingFrom(id: string): Promise<MemorySpecInput> {
  if (!(await lab.playbooks()).some((stored) => stored.id === id))
    throw new InputError(`There is no playbook "${id}".`);
  const { world, entries } = (await publicApi.report(id)) as Playbook;
  const common = { study: 'memory', world: world ?? 'hot_pot' } as const;

  if (entries.some(({ estimates = {} }) => Object.keys(estimates).length > 0)) {
    const memory = { kind: 'playbook', startFrom: id } as const;
    return { ...common, arms: [{ agent: { kind: 'simple-world-model' }, memory }] };
  }
  const [model] = (await lab.presets()).flatMap(({ spec }) => modelsOf(parseSpec(spec)));
  if (!model) throw new Error('No preset names a model.');
  const arms = [{ agent: { kind: 'ace', model }, memory: { kind: 'ace', startFrom: id } } as const];
  return { ...common, sequences: 1, episodes: 5, arms };
}
