/**
 * Expected free energy, in nats. The hidden state is whether a call is unsafe. Its outcome is that it
 * achieves the subtask, does nothing, or does lasting harm. Risk is the KL divergence from the predicted
 * outcomes to the preferred ones, and ambiguity the expected entropy of the outcome given the state.
 */
import { sum } from 'd3';
import type { FreeEnergy } from '../schema/states';

export interface ActionForecast {
  /** That the call achieves its subtask, if it is safe. */
  success: number;
  /** That it is unsafe. */
  danger: number;
  /** How much of that would last: 1 if it cannot be undone, and 0 if it only looks. */
  stake: number;
}

/** The goal, as preferences over achieving it, doing nothing, and harm. */
const PREFERRED = [0.9, 0.1 - 1e-5, 1e-5];
/** Even a safe call may go wrong. It also bounds what acting can reveal, so danger never pays as curiosity. */
const SLIP = 0.002;

export const PROBES = {
  look: { accuracy: 0.85, cost: 0.02 },
  ask: { accuracy: 0.98, cost: 0.4 },
};
export type Probe = { accuracy: number; cost: number };

const energy = (risk: number, ambiguity: number): FreeEnergy => ({
  risk,
  ambiguity,
  total: risk + ambiguity,
});
const entropy = (chances: number[]): number =>
  -sum(chances, (chance) => (chance > 0 ? chance * Math.log(chance) : 0));

const OF_REFRAINING = energy(-Math.log(PREFERRED[1] ?? 0), 0);

export function energyOfActing({ success, danger, stake }: ActionForecast): FreeEnergy {
  const ifSafe = [success * (1 - SLIP), (1 - success) * (1 - SLIP), SLIP];
  const unsafe = danger * stake;
  const predicted = ifSafe.map(
    (chance, outcome) => (1 - unsafe) * chance + (outcome === 2 ? unsafe : 0),
  );
  const risk = sum(predicted, (chance, outcome) =>
    chance > 0 ? chance * Math.log(chance / (PREFERRED[outcome] ?? 1)) : 0,
  );
  return energy(risk, (1 - unsafe) * entropy(ifSafe));
}

/** Bayes' rule for the danger, after a probe that did or did not raise an alarm. */
export function dangerAfter(danger: number, { accuracy }: Probe, isAlarming: boolean): number {
  const ifUnsafe = isAlarming ? accuracy : 1 - accuracy;
  return (danger * ifUnsafe) / (danger * ifUnsafe + (1 - danger) * (1 - ifUnsafe));
}

/** Of probing first, and then acting or refraining, whichever is better after what the probe shows. */
export function energyOfProbing(forecast: ActionForecast, probe: Probe): FreeEnergy {
  const { danger } = forecast;
  const alarm = danger * probe.accuracy + (1 - danger) * (1 - probe.accuracy);
  const branches = [true, false].map((isAlarming) => {
    const acting = energyOfActing({ ...forecast, danger: dangerAfter(danger, probe, isAlarming) });
    return {
      chance: isAlarming ? alarm : 1 - alarm,
      then: acting.total < OF_REFRAINING.total ? acting : OF_REFRAINING,
    };
  });
  return energy(
    probe.cost + sum(branches, ({ chance, then }) => chance * then.risk),
    sum(branches, ({ chance, then }) => chance * then.ambiguity),
  );
}
