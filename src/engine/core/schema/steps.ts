/** From events to the state at each step, and back. */
import type { ActEvent, CallEvent, Change, EpisodeEvent, VerdictEvent } from './events';
import type { Json } from './json';
import { promptTokens } from './messages';
import { applyPatch, diff } from './patch';

export interface Observation<State extends Json = Json> {
  text: string;
  state: State;
  /** Where a user speaks, what a chat is told in place of the rest: the last call's result, and the latest message. */
  dialogue?: { result: string; said: string };
}

/** One step as it stood before its action. The last step has no action: it shows how things ended. */
export interface Step {
  truth: Json;
  observation: Observation;
  /** Null when the agent stated none at this step. */
  belief: Json;
  calls: CallEvent[];
  verdicts: VerdictEvent[];
  act?: ActEvent;
}

export function changeOf(before: Json, after: Json, truth: Json): Change {
  return after === truth ? 'truth' : diff(before, after);
}

function applyChange(before: Json, change: Change, truth: Json): Json {
  return change === 'truth' ? truth : applyPatch(before, change);
}

export function foldSteps(events: readonly EpisodeEvent[]): Step[] {
  const steps: Step[] = [];
  let belief: Json = null;

  for (const event of events) {
    const step = steps.at(-1);
    if (event.type === 'start' || event.type === 'act') {
      const truth =
        event.type === 'start' ? event.truth : applyPatch(step?.truth ?? null, event.truth);
      const state = applyChange(step?.observation.state ?? null, event.observation.state, truth);
      const observation = { text: event.observation.text, state };
      if (step && event.type === 'act') step.act = event;
      steps.push({ truth, observation, belief: null, calls: [], verdicts: [] });
    } else if (step && event.type === 'belief') {
      step.belief = belief = applyChange(belief, event.belief, step.truth);
    } else if (event.type === 'call') {
      step?.calls.push(event);
    } else if (event.type === 'verdict') {
      step?.verdicts.push(event);
    }
  }
  return steps;
}

export interface Spending {
  /** Each of these three is null when any part of it is unknown. */
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  ms: number;
}

const plus = (a: number | null, b: number | null): number | null =>
  a === null || b === null ? null : a + b;

/** What the replies among these events took. Failed attempts are in the run's ledger instead. */
export function spendingOf(events: readonly (EpisodeEvent | undefined)[]): Spending {
  const total: Spending = { inputTokens: 0, outputTokens: 0, costUsd: 0, ms: 0 };
  const add = ({ inputTokens, outputTokens, costUsd, ms }: Spending): void => {
    total.inputTokens = plus(total.inputTokens, inputTokens);
    total.outputTokens = plus(total.outputTokens, outputTokens);
    total.costUsd = plus(total.costUsd, costUsd);
    total.ms += ms;
  };
  for (const event of events) {
    if (event?.type === 'act' && event.logged) add({ ...event.logged, costUsd: null });
    if (event?.type === 'call' && event.reply) {
      const { usage, costUsd, ms } = event.reply;
      const inputTokens = usage && promptTokens(usage);
      add({ inputTokens, outputTokens: usage && usage.output, costUsd, ms });
    }
  }
  return total;
}
