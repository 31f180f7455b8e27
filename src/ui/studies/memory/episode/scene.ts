/** A step of a science world, read leniently: an import may lack any part of it. */
import { isObject, type Json, type JsonObject } from '../../../../engine/core/schema/json';
import type { Step } from '../../../../engine/core/schema/steps';
import type {
  ScienceQuestion,
  ScienceBelief,
  ScienceTruth,
  ScienceView,
  Trial,
  Values,
} from '../../../../engine/studies/memory/schema/science';

export interface Scene {
  parameters: Values;
  state: JsonObject;
  key: number | null;
  opening: JsonObject;
  trials: Trial[];
  question: ScienceQuestion | null;
  /** The latest that the agent stated. */
  belief: ScienceBelief | null;
}

export interface DrawingProps {
  scene: Scene;
  /** Every step of the episode, this one included. */
  scenes: Scene[];
}

function fieldsOf<T>(value: Json | undefined): Partial<T> {
  return (isObject(value) ? value : {}) as Partial<T>;
}

export function scenesOf(steps: Step[]): Scene[] {
  let belief: ScienceBelief | null = null;
  return steps.map((step) => {
    const truth = fieldsOf<ScienceTruth>(step.truth);
    const view = fieldsOf<ScienceView>(step.observation.state);
    const { estimates, surprisal = null, logged } = fieldsOf<ScienceBelief>(step.belief);
    belief = estimates
      ? { estimates, surprisal, ...(isObject(logged) && { logged }) }
      : belief && { ...belief, surprisal: null };
    return {
      parameters: truth.parameters ?? {},
      state: truth.state ?? {},
      key: truth.key ?? null,
      opening: view.opening ?? {},
      trials: Array.isArray(view.trials) ? view.trials : [],
      question: view.question ?? null,
      belief,
    };
  });
}

/** The latest value that the agent was shown for a field. */
export function lastSeen({ opening, trials }: Scene, field: string): Json | undefined {
  return (trials.findLast(({ result }) => field in result)?.result ?? opening)[field];
}

export function numberOr(value: Json | undefined): number | null {
  return typeof value === 'number' ? value : null;
}
