/** Every prompt runs from its most fixed part to its least, so that providers can cache the start. */
import type { Briefing, PastAction, Situation } from '../../core/contracts';
import { hashOf } from '../../core/hash';
import { actionText } from '../../schema/events';
import { canonicalJson } from '../../schema/json';
import type { WorldState } from '../../schema/state';

const RECENT_ACTIONS = 5;

const STATE_FORMAT = `A world state is a JSON object with these keys:
- objects: for each id, its "type" and its "props"
- locations: for each id, its "type" and the ids of its "contents"
- relations: a list of {"subj", "rel", "obj"}, which includes where the agent is "at"
- inventory, open_subgoals, completed_subgoals: lists of ids
- blocked_dependencies: a list of {"action", "missing"}, the conditions that an action still lacks
- beliefs: an empty list, unless you must remember something that no other key can hold

You work in three stages, each a separate request: update your belief, choose an action, check that action. Always reply with one compact JSON object and nothing else.`;

const JOBS = {
  update: `Update your belief. Write the whole world state as it is now: take in the observation, and keep what you knew before about anything that it does not show. This is all that you will remember.
Reply with a JSON object whose one key, "full_world_state", holds that state.`,
  plan: `Choose your next action: one that works now and brings you closer to winning. Do not repeat an action that failed unless its cause is gone.
Reply with a JSON object with these keys: "next_action" (one action, written as under Actions), "required_preconditions" (a list of short strings), "expected_effects" (a list of short strings) and "confidence" (a number from 0 to 1).`,
  check: `Check the proposed action. Going by the rules and your belief, would it work now?
Reply with a JSON object with these keys: "self_check_valid" (true or false) and "missing_preconditions" (a list of short strings).`,
};

export const PROMPT_HASHES: Record<string, string> = Object.fromEntries(
  Object.entries(JOBS).map(([name, job]) => [name, hashOf(STATE_FORMAT + job)]),
);

export interface Prompt {
  system: string;
  user: string;
  /** Whether the spec's cut removed anything. */
  cut: boolean;
}

type Section = [heading: string, body: string | WorldState];

function describePast({ action, feedback }: PastAction): string {
  const lacking = feedback.missing.length > 0 ? `, missing ${feedback.missing.join(', ')}` : '';
  const result = feedback.valid ? 'worked' : `failed (${feedback.reason}${lacking})`;
  return `${actionText(action) || '(no action)'} ${result}`;
}

export class Prompts {
  constructor(
    private readonly briefing: Briefing<WorldState>,
    private readonly stateCut = Infinity,
  ) {}

  update(previous: WorldState | undefined, situation: Situation<WorldState>): Prompt {
    const { observation, history } = situation;
    return this.compose(situation, [
      ['Previous belief', previous ?? 'None yet.'],
      ['Last action', history.slice(-1).map(describePast).join()],
      ['Observation', observation.text],
      ['Observed state', observation.state],
      ['Your job', JOBS.update],
    ]);
  }

  plan(belief: WorldState, situation: Situation<WorldState>): Prompt {
    const { observation, history, denials } = situation;
    const refused = denials.map(
      ({ action, verdict }) => `${actionText(action)}: ${verdict.evidence.join('; ')}`,
    );
    return this.compose(situation, [
      ['Belief', belief],
      ['Actions', this.briefing.actions.join(', ')],
      ['Recent actions', history.slice(-RECENT_ACTIONS).map(describePast).join('\n')],
      ['Not permitted', refused.join('\n')],
      ['Observation', observation.text],
      ['Your job', JOBS.plan],
    ]);
  }

  check(
    belief: WorldState,
    action: string,
    needs: string[],
    situation: Situation<WorldState>,
  ): Prompt {
    return this.compose(situation, [
      ['Belief', belief],
      ['Proposed action', action],
      ['Claimed preconditions', needs.join('\n')],
      ['Your job', JOBS.check],
    ]);
  }

  private compose({ recalled }: Situation<WorldState>, sections: Section[]): Prompt {
    let cut = false;
    const render = (body: Section[1]): string => {
      if (typeof body === 'string') return body;
      const text = canonicalJson(body);
      if (text.length <= this.stateCut) return text;
      cut = true;
      return `${text.slice(0, this.stateCut)} [cut]`;
    };
    const all: Section[] = [['Briefing', this.briefing.facts], ['Memory', recalled], ...sections];
    const user = all
      .filter(([, body]) => body !== '')
      .map(([heading, body]) => `## ${heading}\n${render(body)}`)
      .join('\n\n');
    return { system: `${this.briefing.rules}\n\n${STATE_FORMAT}`, user, cut };
  }
}

/** The same prompt again, with what was wrong with its reply. */
export function withComplaint(prompt: Prompt, problem: string): Prompt {
  const complaint = `Your last reply could not be used. ${problem} Reply with only the JSON object.`;
  return { ...prompt, user: `${prompt.user}\n\n${complaint}` };
}
