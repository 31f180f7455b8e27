import type { Episode } from '../../schema/episode';
import { factsOf } from '../../schema/facts';
import { canonicalJson, sameJson, type Json } from '../../schema/json';
import { isScored } from '../../schema/outcome';
import type { Mismatch } from '../../schema/report';
import { normaliseState } from '../../schema/state';
import { foldSteps, type Step } from '../../schema/steps';
import { createWorld } from '../../worlds';

type Difference = Pick<Mismatch, 'what' | 'recorded' | 'rebuilt'>;

/** Logs may round their accuracies. */
const ACCURACY_TOLERANCE = 1e-4;
const SHOWN_CHARACTERS = 400;

function differ(what: string, recorded: unknown, rebuilt: unknown): Difference | undefined {
  if (sameJson(recorded, rebuilt)) return undefined;
  const show = (value: unknown): string =>
    (typeof value === 'string' ? value : canonicalJson(value)).slice(0, SHOWN_CHARACTERS);
  return { what, recorded: show(recorded), rebuilt: show(rebuilt) };
}

/** Names just the facts that each side alone has. */
function differInFacts(what: string, recorded: Json, rebuilt: Json): Difference | undefined {
  if (sameJson(recorded, rebuilt)) return undefined;
  const [ours, theirs] = [factsOf(normaliseState(recorded)), factsOf(normaliseState(rebuilt))];
  const only = (a: Set<string>, b: Set<string>): string =>
    [...a].filter((fact) => !b.has(fact)).join(', ');
  return differ(what, only(ours, theirs), only(theirs, ours)) ?? differ(what, recorded, rebuilt);
}

export function canVerify({ summary, events }: Episode): boolean {
  return summary.task.world !== null && events.length > 0;
}

/** Plays the recorded actions in a freshly built world, and gives the first difference. */
export function verifyEpisode({ summary, events }: Episode): Mismatch | undefined {
  const { task, outcome, id: episode } = summary;
  if (task.world === null) return undefined;
  const world = createWorld(task);
  const steps = foldSteps(events);

  const compareScene = ({ truth, observation }: Step): Difference | undefined => {
    const rebuilt = world.look();
    return (
      differInFacts('the truth', truth, rebuilt.truth) ??
      differ('the observation', observation.text, rebuilt.observation.text) ??
      differInFacts('the observed state', observation.state, rebuilt.observation.state)
    );
  };
  const compareAct = ({ act, belief }: Step, next: Step | undefined): Difference | undefined => {
    if (!act) return undefined;
    if (world.look().ending) return differ('the episode', 'goes on', 'is over');
    const { feedback, measures } = world.act(
      act.action,
      belief === null ? undefined : normaliseState(belief),
    );
    const { accuracy = measures.accuracy } = act.measures;
    const isClose = Math.abs((accuracy ?? 0) - (measures.accuracy ?? 0)) < ACCURACY_TOLERANCE;
    return (
      differ("the action's validity", act.feedback, feedback) ??
      (next && compareScene(next)) ??
      differ('the error labels', act.measures.labels, measures.labels) ??
      (isClose ? undefined : differ("the belief's accuracy", accuracy, measures.accuracy))
    );
  };

  for (const [step, current] of steps.entries()) {
    const difference =
      (step === 0 ? compareScene(current) : undefined) ?? compareAct(current, steps[step + 1]);
    if (difference) return { episode, step, ...difference };
  }

  const played = steps.length - 1;
  const difference =
    differ('the number of steps', summary.steps, played) ??
    (isScored(outcome)
      ? differ('the outcome', outcome?.status, world.look().ending?.status ?? 'failure')
      : undefined);
  return difference && { episode, step: Math.max(0, played - 1), ...difference };
}
