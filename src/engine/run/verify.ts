import type { World } from '../core/contracts';
import type { Measures } from '../core/schema/events';
import { canonicalJson, sameJson, type Json } from '../core/schema/json';
import { isScored } from '../core/schema/outcome';
import { foldSteps, type Step } from '../core/schema/steps';
import type { Episode } from './schema/episode';
import type { Mismatch } from './schema/report';

export type Difference = Pick<Mismatch, 'what' | 'recorded' | 'rebuilt'>;
type Compare = (what: string, recorded: Json, rebuilt: Json) => Difference | undefined;

/** Logs may round their measures. */
const TOLERANCE = 1e-4;
const SHOWN_CHARACTERS = 400;

export function differ(what: string, recorded: unknown, rebuilt: unknown): Difference | undefined {
  if (sameJson(recorded, rebuilt)) return undefined;
  const show = (value: unknown): string =>
    (typeof value === 'string' ? value : canonicalJson(value)).slice(0, SHOWN_CHARACTERS);
  return { what, recorded: show(recorded), rebuilt: show(rebuilt) };
}

function differInNumber(what: string, recorded?: number, rebuilt?: number): Difference | undefined {
  const isClose = Math.abs((recorded ?? rebuilt ?? 0) - (rebuilt ?? 0)) < TOLERANCE;
  return isClose ? undefined : differ(what, recorded, rebuilt);
}

/** Plays an episode's recorded actions in a fresh world, and gives the first difference. */
export function replayIn(
  world: World,
  { summary, events }: Episode,
  {
    compareStates = differ as Compare,
    readBelief = (belief: Json) => belief,
    labelsOf = ({ labels }: Measures) => labels,
  } = {},
): Mismatch | 'matches' {
  const { outcome, id: episode } = summary;
  const steps = foldSteps(events);

  const compareScene = ({ truth, observation }: Step): Difference | undefined => {
    const rebuilt = world.look();
    return (
      compareStates('the truth', truth, rebuilt.truth) ??
      differ('the observation', observation.text, rebuilt.observation.text) ??
      compareStates('the observed state', observation.state, rebuilt.observation.state)
    );
  };
  const compareAct = ({ act, belief }: Step, next: Step | undefined): Difference | undefined => {
    if (!act) return undefined;
    if (world.look().ending) return differ('the episode', 'goes on', 'is over');
    const { feedback, measures } = world.act(
      act.action,
      belief === null ? undefined : readBelief(belief),
    );
    return (
      differ("the action's validity", act.feedback, feedback) ??
      (next && compareScene(next)) ??
      differ('the error labels', labelsOf(act.measures), labelsOf(measures)) ??
      (act.measures.probe && differ('the probe mark', true, measures.probe ?? false)) ??
      differInNumber("the belief's accuracy", act.measures.accuracy, measures.accuracy) ??
      differInNumber("the answer's score", act.measures.score, measures.score)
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
  return difference ? { episode, step: Math.max(0, played - 1), ...difference } : 'matches';
}
