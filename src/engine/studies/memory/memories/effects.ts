import { descending, sort } from 'd3';
import { entryOf } from '../../../core/maps';
import type { Trial } from '../schema/science';
import { RunningStats } from './running-stats';

const COMMONEST = 4;
/** Free text and running totals say nothing about what an action does. */
const IGNORED = new Set(['time', 'message', 'hint', 'info', 'refused', 'inspection_count']);

interface ActionStats {
  tried: number;
  worked: number;
  numbers: Map<string, RunningStats>;
  outcomes: Map<string, number>;
}

/** SimpleWorldModel's model-free record: running statistics of each field, and what each action has led to. */
export class ActionEffects {
  private readonly effects = new Map<string, ActionStats>();

  constructor(private readonly verbs: string[]) {}

  add(trials: Trial[]): void {
    for (const { action, result } of trials) {
      const verb = this.verbs.find((name) => action.startsWith(`${name}(`));
      if (!verb) continue;
      const effect = entryOf(this.effects, verb, {
        tried: 0,
        worked: 0,
        numbers: new Map(),
        outcomes: new Map(),
      });
      effect.tried += 1;
      effect.worked += Number(!('refused' in result));

      const outcome: string[] = [];
      for (const [field, value] of Object.entries(result)) {
        if (IGNORED.has(field) || typeof value === 'object') continue;
        if (typeof value !== 'number') outcome.push(`${field} ${value}`);
        else entryOf(effect.numbers, field, new RunningStats()).add(value);
      }
      const name = outcome.join(', ');
      if (name) effect.outcomes.set(name, (effect.outcomes.get(name) ?? 0) + 1);
    }
  }

  lines(): string[] {
    return Array.from(this.effects, ([verb, { tried, worked, numbers, outcomes }]) => {
      const commonest = sort(outcomes, ([, a], [, b]) => descending(a, b)).slice(0, COMMONEST);
      return [
        `${verb} worked ${worked} of ${tried} times`,
        ...Array.from(
          numbers,
          ([field, { mean, sd, n }]) =>
            `${field}: mean ${mean.toFixed(1)}, sd ${sd.toFixed(1)}, n ${n}`,
        ),
        ...commonest.map(([name, times]) => `${times}× ${name}`),
      ].join('; ');
    });
  }
}
