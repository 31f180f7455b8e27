/** Experiments in worlds that are drawn from what a memory believes. No true parameter comes near them. */
import { range } from 'd3';
import type { Briefing, World } from '../../../core/contracts';
import { Random } from '../../../core/random';
import type { Estimates } from '../../../core/schema/entry';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { Playbook } from '../../../playbook/schema/playbook';
import { rounded } from '../../../stats/describe';
import { SCIENCES, type ScienceView, type Values } from '../schema/science';
import type { ScienceTask } from '../schema/task';
import { createScienceWorld, SCIENCE_KINDS, WORLD_VERSION } from '../worlds';
import type { Method } from '../worlds/contracts';
import { numberIn } from '../worlds/numbers';

const DREAMS = 10;
export const QUESTIONS = 10;

/** What a playbook believes of its world, and of the setting all but the seed. */
export interface Belief {
  world: ScienceId;
  estimates: Estimates;
  setting: Pick<ScienceTask, 'physics' | 'difficulty'>;
  method: Method;
}

export function beliefOf(
  world: ScienceId,
  estimates: Estimates,
  setting: Playbook['setting'],
): Belief {
  const { physics = 'linear', difficulty } = setting ?? {};
  const method = SCIENCE_KINDS[world].method(physics, difficulty);
  return { world, estimates, setting: { physics, difficulty }, method };
}

/** An episode as its agent saw it at each of its questions. */
export interface Questioned {
  briefing: Briefing;
  views: ScienceView[];
}

/** Plays the experiments that `next` names, and passes over the questions without answering. */
export function questioned(world: World, next: (view: ScienceView) => string): Questioned {
  const views: ScienceView[] = [];
  for (let seen = world.look(); !seen.ending; seen = world.look()) {
    const view = seen.observation.state as ScienceView;
    if (view.question) views.push(view);
    world.act(view.question ? '' : next(view), undefined);
  }
  return { briefing: world.briefing, views };
}

export interface Dreamed extends Questioned {
  id: string;
  parameters: Values;
}

export function dream({ world, estimates, setting, method }: Belief): Dreamed[] {
  if (Object.keys(estimates).length === 0) return [];
  const random = Random.seeded('dreams');
  const believed = method.believe(estimates, 1);
  return range(1, DREAMS + 1).map((position) => {
    const drawn = believed.sample(() => random.fraction());
    const parameters = Object.fromEntries(
      Object.entries(SCIENCES[world].parameters).map(
        ([
          name,
          {
            range: [low, high],
          },
        ]) => [name, rounded(Math.min(high, Math.max(low, numberIn(drawn, name))))],
      ),
    );
    const task: ScienceTask = {
      ...setting,
      world,
      version: WORLD_VERSION,
      seed: '-1',
      position,
      constants: 'drawn',
      actions: 10,
      questions: QUESTIONS,
      disturbances: {},
    };
    const explorer = method.believe();
    const played = questioned(createScienceWorld(task, parameters), (view) => {
      const last = view.trials.at(-1);
      if (last) explorer.observe(last);
      return explorer.mostInformative(view);
    });
    return { id: `dream-${position}`, parameters, ...played };
  });
}
