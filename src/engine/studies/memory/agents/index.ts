import type { Agent, Emit, Model, Stop, World } from '../../../core/contracts';
import { idleAgent } from '../../../core/control-agents';
import type { Random } from '../../../core/random';
import type { Estimates } from '../../../core/schema/entry';
import { Asker } from '../../../models/asker';
import type { ModelSpec } from '../../../models/schema/model';
import type { ExperimentPolicy, ScienceAgent } from '../schema/arm';
import type { ScienceTruth } from '../schema/science';
import { isFirstVersion, type ScienceTask } from '../schema/task';
import { SCIENCE_KINDS } from '../worlds';
import type { Posterior } from '../worlds/contracts';
import { ScientistModel } from './model';
import type { RemarkKey } from './prompts';
import { Scientist } from './scientist';

export interface ScienceSetting {
  world: World;
  task: ScienceTask;
  policy: ExperimentPolicy | null;
  remembered: Estimates;
  /** Whether its prompts hold any entry to cite. */
  hasPlaybook: boolean;
  /** In place of the agent's own `priorStrength`. */
  strength?: number;
  remarkKey: RemarkKey;
  random: Random;
  modelFor(spec: ModelSpec): Model;
  emit: Emit;
}

/** The true parameters, as estimates that leave no doubt. */
export function certaintyOf(world: World): Estimates {
  const { parameters } = world.look().truth as ScienceTruth;
  return Object.fromEntries(
    Object.entries(parameters).map(([name, mean]) => [name, { mean, sd: 0 }]),
  );
}

/** The world itself goes to the oracle alone. Every other agent gets the same briefing, and the method. */
export function createScienceAgent(spec: ScienceAgent, setting: ScienceSetting): Agent {
  const { world, task, remembered, random, modelFor, emit } = setting;
  if (spec.kind === 'idle') return idleAgent();
  if (spec.kind === 'oracle') {
    const belief = { estimates: certaintyOf(world), surprisal: null };
    return { turn: async () => ({ action: world.solve()[0] ?? '', belief }) };
  }

  const method = SCIENCE_KINDS[task.world].method(task.physics, task.difficulty);
  const { model } = spec;
  const scientistModel =
    model &&
    new ScientistModel(
      new Asker({ ...spec, model }, modelFor(model), emit),
      world.briefing,
      task.world,
      spec.kind === 'ace' && (setting.hasPlaybook || isFirstVersion(task)),
      setting.remarkKey,
    );
  const seesAnswer = ('seesAnswer' in spec ? spec.seesAnswer : undefined) ?? isFirstVersion(task);
  const parts = { method, random, scientistModel, seesAnswer, policy: setting.policy ?? undefined };
  const strength = setting.strength ?? ('priorStrength' in spec ? spec.priorStrength : 0);
  const believe = async (): Promise<Posterior | Stop> => {
    if (spec.kind !== 'actor' || !spec.modelPriors || !scientistModel || setting.strength)
      return method.believe(remembered, strength);
    const proposed = await scientistModel.priors();
    return 'stop' in proposed ? proposed : method.believe(proposed.priors, 1);
  };

  if (spec.kind === 'ace') return new Scientist(parts);
  if (spec.kind === 'observer')
    return new Scientist({ ...parts, policy: 'none', ...(!scientistModel && { believe }) });
  return new Scientist({ ...parts, believe });
}
