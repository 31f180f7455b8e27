/** Every prompt runs from its most fixed part to its least, so that providers can cache the start. */
import type { Briefing, Denial, PastAction, Situation } from '../../../../core/contracts';
import { hashOf } from '../../../../core/hash';
import { actionText } from '../../../../core/schema/events';
import type { Prompt } from '../../../../models/asker';
import type { LlmSpec } from '../../schema/agent';
import type { WorldState } from '../../schema/state';
import { stateForPrompt } from './notes';

const RECENT_ACTIONS = 5;

const STATE_FORMAT = `A world state is a JSON object with these keys:
- objects: for each id, its "type" and its "props"
- locations: for each id, its "type" and the ids of its "contents"
- relations: a list of {"subj", "rel", "obj"}, which includes where the agent is "at"
- inventory, open_subgoals, completed_subgoals: lists of ids
- blocked_dependencies: a list of {"action", "missing"}, the conditions that an action still lacks
- notes: a list of short strings, only if you must remember something that no other key can hold`;

const THREE_STAGES = `You work in three stages, each a separate request: update your belief, choose an action, check that action. Always reply with one compact JSON object and nothing else.`;

const JOBS = {
  update: `Update your belief. Write the whole world state as it is now: take in the observation, and keep what you knew before about anything that it does not show. This is all that you will remember.
Reply with a JSON object whose one key, "full_world_state", holds that state.`,
  delta: `Update your belief. Write only how the world state now differs from your previous belief; with no previous belief, that is all of it.
Reply with a JSON object with two keys, each holding part of a world state. "changed" has what is new or different: its properties overwrite, its list members are added, and a blocked dependency or the agent's position replaces the old one. "removed" has what no longer holds: list members, or an id set to null.`,
  prose: `Update your belief, which you keep as a summary in plain prose. Write down all that you will need in order to win: take in the observation, and keep what you knew before about anything that it does not show. This is all that you will remember.
Reply with a JSON object whose one key, "summary", holds that text.`,
  act: `Take your next action by calling exactly one of the tools: one that works now and brings you closer to winning. Do not repeat an action that failed unless its cause is gone.`,
  plan: `Choose your next action: one that works now and brings you closer to winning. Do not repeat an action that failed unless its cause is gone.
Reply with a JSON object with these keys: "next_action" (one action, written as under Actions), "required_preconditions" (a list of short strings), "expected_effects" (a list of short strings) and "confidence" (a number from 0 to 1).`,
  check: `Check the proposed action. Going by the rules and your belief, would it work now?
Reply with a JSON object with these keys: "self_check_valid" (true or false) and "missing_preconditions" (a list of short strings).`,
};

export const PROMPT_HASHES: Record<string, string> = Object.fromEntries(
  Object.entries(JOBS).map(([name, job]) => [name, hashOf([STATE_FORMAT, THREE_STAGES, job])]),
);

/** A state, or notes in prose. */
export type Belief = WorldState | string;

type Section = [heading: string, body: string | WorldState];

export function describePast({ action, feedback }: PastAction): string {
  const lacking = feedback.missing.length > 0 ? `, missing ${feedback.missing.join(', ')}` : '';
  const result = feedback.valid ? 'worked' : `failed (${feedback.reason}${lacking})`;
  return `${actionText(action) || '(no action)'} ${result}`;
}

function describeDenial({ action, verdict }: Denial): string {
  return `${actionText(action)}: ${verdict.evidence.join('; ')}`;
}

export class Prompts {
  constructor(
    private readonly briefing: Briefing<WorldState>,
    private readonly spec: LlmSpec,
  ) {}

  update(previous: Belief | undefined, situation: Situation<WorldState>): Prompt {
    const { observation, history } = situation;
    return this.compose(situation, [
      ['Previous belief', previous ?? 'None yet.'],
      ['Last action', history.slice(-1).map(describePast).join()],
      ['Observation', observation.text],
      ['Observed state', observation.state],
      [
        'Your job',
        JOBS[
          this.spec.belief === 'prose' ? 'prose' : this.spec.update === 'delta' ? 'delta' : 'update'
        ],
      ],
    ]);
  }

  /** `vetoed` are this step's plans that the self-check turned down. */
  plan(belief: Belief, situation: Situation<WorldState>, vetoed: string[] = []): Prompt {
    const { observation, history, denials } = situation;
    return this.compose(situation, [
      ['Belief', belief],
      ['Actions', this.briefing.actions.join(', ')],
      ['Recent actions', history.slice(-RECENT_ACTIONS).map(describePast).join('\n')],
      ['Not permitted', denials.map(describeDenial).join('\n')],
      ['Turned down by your own check', vetoed.join('\n')],
      ['Observation', observation.text],
      ['Your job', JOBS.plan],
    ]);
  }

  check(belief: Belief, action: string, needs: string[], situation: Situation<WorldState>): Prompt {
    return this.compose(situation, [
      ['Belief', belief],
      ['Proposed action', action],
      ['Claimed preconditions', needs.join('\n')],
      ['Your job', JOBS.check],
    ]);
  }

  /** The one call of a step with native tools. `earlier` are observed states that still add something. */
  act(earlier: Map<number, WorldState>, situation: Situation<WorldState>): Prompt {
    const { observation, history, denials } = situation;
    return this.compose(situation, [
      ['Actions', this.briefing.actions.join(', ')],
      ['Recent actions', history.map(describePast).join('\n')],
      ...Array.from(earlier, ([step, state]): Section => [
        `Observed before action ${step + 1}`,
        state,
      ]),
      ['Not permitted', denials.map(describeDenial).join('\n')],
      ['Observation', observation.text],
      ['Observed state', observation.state],
      ['Your job', JOBS.act],
    ]);
  }

  private compose({ recalled }: Situation<WorldState>, sections: Section[]): Prompt {
    const { stateCut = Infinity, briefing, loop } = this.spec;
    const { rules, facts } = briefing ? this.briefing : { rules: '', facts: '' };
    let cut = false;
    const render = (body: Section[1]): string => {
      if (typeof body === 'string') return body;
      const text = stateForPrompt(body);
      if (text.length <= stateCut) return text;
      cut = true;
      return `${text.slice(0, stateCut)} [cut]`;
    };
    const all: Section[] = [['Briefing', facts], ['Memory', recalled], ...sections];
    const user = all
      .filter(([, body]) => body !== '')
      .map(([heading, body]) => `## ${heading}\n${render(body)}`)
      .join('\n\n');
    const system = [rules, STATE_FORMAT, loop === 'tools' ? '' : THREE_STAGES]
      .filter(Boolean)
      .join('\n\n');
    return { system, user, cut };
  }
}

/** The same prompt again, with what was wrong with its reply. */
