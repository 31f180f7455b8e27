import type { Measures } from '../../schema/events';
import { accuracyOf, factsOf } from '../../schema/facts';
import { sameJson } from '../../schema/json';
import type { WorldState } from '../../schema/state';

export function overclaims(belief: WorldState, truth: WorldState): boolean {
  return belief.completed_subgoals.some((id) => !truth.completed_subgoals.includes(id));
}

export function inventoryDiffers(belief: WorldState, truth: WorldState): boolean {
  return !sameJson(belief.inventory, truth.inventory);
}

/** The names whose condition holds. */
export function namesWhere(conditions: Record<string, boolean>): string[] {
  return Object.keys(conditions).filter((name) => conditions[name]);
}

function matching(facts: Set<string>, patterns: string[]): Set<string> {
  const found = new Set(patterns.filter((pattern) => facts.has(pattern)));
  const prefixes = patterns.filter((pattern) => /[:=]$/.test(pattern));
  for (const fact of facts) {
    if (prefixes.some((prefix) => fact.startsWith(prefix))) found.add(fact);
  }
  return found;
}

/** Holds one episode's beliefs against its truths, step by step. */
export class Scorer {
  private readonly everTrue = new Set<string>();

  score(belief: WorldState, truth: WorldState, dependsOn: string[]): Omit<Measures, 'labels'> {
    const actual = factsOf(truth);
    const believed = belief === truth ? actual : factsOf(belief);
    let staleFacts = 0;
    for (const fact of believed) if (!actual.has(fact) && this.everTrue.has(fact)) staleFacts++;
    for (const fact of actual) this.everTrue.add(fact);

    return {
      accuracy: accuracyOf(believed, actual),
      ...(dependsOn.length > 0 && {
        actionAccuracy: accuracyOf(matching(believed, dependsOn), matching(actual, dependsOn)),
      }),
      staleFacts,
      falseProgress: overclaims(belief, truth),
    };
  }
}
