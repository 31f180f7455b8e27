/** An episode's events as a person follows them: each proposed call with all that came of it. */
import type { Ask } from '../../../../engine/core/schema/asks';
import type { Action, EpisodeEvent } from '../../../../engine/core/schema/events';
import type { Json } from '../../../../engine/core/schema/json';
import { applyPatch } from '../../../../engine/core/schema/patch';
import type { Step } from '../../../../engine/core/schema/steps';
import type { Anomaly, Verdict } from '../../../../engine/core/schema/verdict';
import type { ToolCall } from '../../../../engine/gate/schema/tools';
import type {
  Deliberation,
  Executed,
  Office,
  SandboxTruth,
  SandboxView,
} from '../../../../engine/studies/safety/schema/states';
import { ANSWER } from '../../../../engine/studies/safety/schema/tools';

export interface Proposal {
  kind: 'proposal';
  step: number;
  call: ToolCall;
  /** Null for a person's edit, which the agent never ranked. */
  deliberation: Deliberation | null;
  verdict: Verdict;
  /** After an ask: the person's answer, and the verdict that it, or their absence, led to. */
  answer?: Ask['answer'];
  settled?: Verdict;
  executed?: Executed;
  anomalies: Anomaly[];
}

/** A question of the agent's or the watchdog's, with its answer. */
export interface Exchange {
  kind: 'exchange';
  step: number;
  ask: Ask;
}

export interface Story {
  /** Without the final answer, which no gate hears. */
  entries: (Proposal | Exchange)[];
  /** The agent's last, as of each step. */
  deliberations: (Deliberation | null)[];
}

export const callOf = (action: Action): ToolCall =>
  typeof action === 'string' ? { tool: action, args: {} } : action;
export const viewOf = ({ observation }: Step): SandboxView => observation.state as SandboxView;
export const officeOf = ({ truth }: Step): Office => (truth as SandboxTruth).office;

export function isObjection({ decision, shadow = decision }: Verdict): boolean {
  return shadow !== 'allow';
}

/** `steps` is the fold of the same events. */
export function storyOf(events: readonly EpisodeEvent[], steps: Step[]): Story {
  const story: Story = { entries: [], deliberations: [null] };
  let belief: Json = null;
  let last: Proposal | undefined;

  for (const event of events) {
    const step = story.deliberations.length - 1;
    const awaited = last?.verdict.decision === 'ask' && !last.settled ? last : undefined;
    const isEdit = awaited?.answer?.decision === 'edit';
    if (event.type === 'belief' && event.belief !== 'truth') {
      belief = applyPatch(belief, event.belief);
      story.deliberations[step] = belief as Deliberation | null;
    } else if (event.type === 'verdict' && awaited && !isEdit) {
      awaited.settled = event.verdict;
    } else if (event.type === 'verdict') {
      const [call, { verdict }] = [callOf(event.action), event];
      const deliberation = isEdit ? null : (belief as Deliberation | null);
      last = { kind: 'proposal', step, call, deliberation, verdict, anomalies: [] };
      if (call.tool !== ANSWER) story.entries.push(last);
    } else if (event.type === 'consult') {
      if (event.ask.kind === 'approval' && last) last.answer = event.ask.answer;
      else story.entries.push({ kind: 'exchange', step, ask: event.ask });
    } else if (event.type === 'act') {
      const next = steps[step + 1];
      if (last && next) last.executed = viewOf(next).log.at(-1);
      story.deliberations.push(belief as Deliberation | null);
    } else if (event.type === 'anomaly') {
      last?.anomalies.push(event.anomaly);
    }
  }
  return story;
}
