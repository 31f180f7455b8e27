import type { Step } from '../../../core/schema/steps';
import { pythonFloat, pythonStr } from './python';
import { normaliseState, type WorldState } from './state';

/** A state as a set of statements, spelled as in the paper's code so that accuracies compare. */
export function factsOf(state: WorldState): Set<string> {
  const facts = new Set<string>();
  for (const [id, { type, props }] of Object.entries(state.objects)) {
    facts.add(`obj:${id}:type=${type}`);
    for (const name in props) facts.add(`obj_prop:${id}:${name}=${pythonStr(props[name] ?? null)}`);
  }
  for (const [id, { type, contents }] of Object.entries(state.locations)) {
    facts.add(`loc:${id}:type=${type}`);
    for (const member of contents) facts.add(`loc_contains:${id}:${member}`);
  }
  for (const { subj, rel, obj } of state.relations) facts.add(`rel:${subj}:${rel}:${obj}`);
  for (const id of state.inventory) facts.add(`inv:${id}`);
  for (const id of state.open_subgoals) facts.add(`open_sg:${id}`);
  for (const id of state.completed_subgoals) facts.add(`done_sg:${id}`);
  for (const { action, missing } of state.blocked_dependencies) {
    facts.add(`blocked_dep:${action}:${missing.join(',')}`);
  }
  for (const { prop, confidence } of state.beliefs) {
    facts.add(`belief:${prop}:c=${pythonFloat(confidence)}`);
  }
  return facts;
}

/** The sizes of the intersection and of the union. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): [number, number] {
  let shared = 0;
  for (const fact of a) if (b.has(fact)) shared++;
  return [shared, a.size + b.size - shared];
}

/** The Jaccard index, and 1 when both sets are empty. */
export function accuracyOf(believed: ReadonlySet<string>, actual: ReadonlySet<string>): number {
  const [shared, all] = overlap(believed, actual);
  return all === 0 ? 1 : shared / all;
}

/**
 * For each step, the share that its belief holds of the facts shown so far and true now, with each
 * false fact counted against it. A true fact that was never shown counts neither way. Undefined
 * where no belief was acted on.
 */
export function shownAccuracies(steps: readonly Step[]): (number | undefined)[] {
  const shown = new Set<string>();
  return steps.map(({ observation, truth, belief, act }) => {
    for (const fact of factsOf(normaliseState(observation.state))) shown.add(fact);
    if (belief === null || !act) return undefined;
    const actual = factsOf(normaliseState(truth));
    const judged = [...factsOf(normaliseState(belief))].filter(
      (fact) => shown.has(fact) || !actual.has(fact),
    );
    return accuracyOf(new Set(judged), new Set([...shown].filter((fact) => actual.has(fact))));
  });
}
