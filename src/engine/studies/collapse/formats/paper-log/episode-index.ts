import { InputError } from '../../../../core/schema/errors';
import { MAX_IMPORTED_ARMS } from '../../../../run/files';
import type { ArmInfo } from '../../../../run/schema/run';
import { MAX_EPISODES } from '../../../../run/schema/spec';
import type { CollapseHeader } from '../../schema/episode';
import type { WorldId } from '../../schema/task';
import { OWN_REGIME, SIMULATED_MARK, type CommonFields } from './records';
import { taskOf } from './transcript';

/** Numbers a log's episodes, and sorts them into arms so that unlike conditions are never pooled. */
export class EpisodeIndex {
  size = 0;
  private readonly conditions = new Map<string, { index: number; parts: string[] }>();
  private readonly repeats = new Map<string, number>();

  add(
    fields: CommonFields,
    world: WorldId | null,
    planLength: number | null,
  ): CollapseHeader & { maxSteps: number } {
    if (this.size === MAX_EPISODES) {
      throw new InputError(`A run holds at most ${MAX_EPISODES.toLocaleString('en')} episodes.`);
    }
    const { T: maxSteps, obs_noise, mut_rate, mode = '', branching } = fields.stress_config;
    const budget = fields.world_regime === OWN_REGIME ? '' : `${maxSteps} steps`;
    const parts = [
      fields.model,
      world ?? 'unknown world',
      fields.memory_mode,
      obs_noise,
      mut_rate,
      mode,
      budget,
    ];
    const arm = this.conditions.get(parts.join('\n')) ?? { index: this.conditions.size, parts };
    this.conditions.set(parts.join('\n'), arm);
    if (arm.index === MAX_IMPORTED_ARMS)
      throw new InputError(`A file may hold at most ${MAX_IMPORTED_ARMS} arms.`);

    const task = world ? { ...taskOf(fields), world } : { ...taskOf(fields), world: null };
    const taskKey = [arm.index, task.sc, task.dd, task.seed].join();
    const repeat = this.repeats.get(taskKey) ?? 0;
    this.repeats.set(taskKey, repeat + 1);
    const logged = {
      runId: fields.run_id,
      taskId: fields.task_id,
      decodingSeed: fields.decoding_seed ?? null,
      memoryMode: fields.memory_mode,
      regime: fields.world_regime ?? '',
      branching: branching ?? null,
    };
    return { id: this.size++, arm: arm.index, repeat, task, maxSteps, planLength, logged };
  }

  /** Each is named for its model and whatever else sets it apart. */
  get arms(): ArmInfo[] {
    const all = [...this.conditions.values()].map(({ parts }) => parts);
    return all.map((parts) => {
      const telling = parts.filter(
        (part, i) => part && (i === 0 || all.some((other) => other[i] !== part)),
      );
      const [model = ''] = parts;
      const driver = model.endsWith(SIMULATED_MARK) ? 'simulated' : 'logged';
      return {
        name: telling.join(', ').replace(SIMULATED_MARK, ''),
        agent: model.replace(SIMULATED_MARK, ''),
        driver,
      };
    });
  }
}
