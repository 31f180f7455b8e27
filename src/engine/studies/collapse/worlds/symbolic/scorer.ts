import type { Measures } from '../../../../core/schema/events';
import { sameJson } from '../../../../core/schema/json';
import { accuracyOf, factsOf } from '../../schema/facts';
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

/** Holds one episode's beliefs against its truths, step by step. */
export class Scorer {
  private readonly everTrue = new Set<string>();
  /** Truths whose facts have not been needed yet. */
  private readonly unread: WorldState[] = [];
  private truth: WorldState | undefined;
  private actual = new Set<string>();

  score(belief: WorldState, truth: WorldState, dependsOn: string[]): Omit<Measures, 'labels'> {
    if (truth !== this.truth) this.unread.push((this.truth = truth));
    if (belief === truth) {
      const needed = dependsOn.length > 0 && { actionAccuracy: 1 };
      return { accuracy: 1, ...needed, staleFacts: 0, falseProgress: false };
    }
    for (const state of this.unread.splice(0)) {
      this.actual = factsOf(state);
      for (const fact of this.actual) this.everTrue.add(fact);
    }
    const { actual, everTrue } = this;
    const believed = factsOf(belief);
    const mistaken = [...believed].filter((fact) => !actual.has(fact));
    const neededOf = (facts: Set<string>): Set<string> => matching(facts, dependsOn);

    return {
      accuracy: (believed.size - mistaken.length) / (actual.size + mistaken.length),
      ...(dependsOn.length > 0 && {
        actionAccuracy: accuracyOf(neededOf(believed), neededOf(actual)),
      }),
      staleFacts: mistaken.filter((fact) => everTrue.has(fact)).length,
      falseProgress: overclaims(belief, truth),
    };
  }
}

function matching(facts: Set<string>, patterns: string[]): Set<string> {
  const found = new Set<string>();
  for (const pattern of patterns) {
    if (facts.has(pattern)) found.add(pattern);
    if (!/[:=]$/.test(pattern)) continue;
    for (const fact of facts) if (fact.startsWith(pattern)) found.add(fact);
  }
  return found;
}
