import { counted } from '../../../core/schema/words';
import { failed, overflowed, succeeded } from '../outcomes';
import type { AgentSpec, LlmSpec } from '../schema/agent';
import type { CollapseSummary } from '../schema/episode';
import type { HarnessCheck, HarnessFactor } from '../schema/report';

/** A factor that coincides with this share of the failures could have drawn the boundary. */
const SUSPECT_SHARE = 1 / 3;

const FACTORS: Record<
  HarnessFactor,
  {
    words: string;
    /** How to play without it. */
    cure: string;
    met(episode: CollapseSummary, agent?: AgentSpec): boolean;
    /** Without it, the factor is listed for every arm. */ applies?(
      agent: LlmSpec,
      episodes: CollapseSummary[],
    ): boolean;
  }
> = {
  cut: { words: 'a prompt cut', cure: 'with no prompt cut', met: ({ calls }) => calls.cut > 0 },
  capped: {
    words: 'a reply that hit the output cap',
    cure: 'with a higher output cap',
    met: ({ calls }) => calls.capped > 0,
  },
  unreadable: {
    words: 'a reply that stayed unreadable',
    cure: 'with structured output or native tools',
    met: ({ calls }) => calls.lost > 0,
  },
  'no-briefing': {
    words: 'having no briefing',
    cure: 'with the briefing',
    met: (_, agent) => agent?.kind === 'llm' && !agent.briefing,
  },
  'tight-budget': {
    words: 'a step budget under twice the plan',
    cure: 'with more steps',
    met: ({ maxSteps, planLength }) => maxSteps !== null && maxSteps < 2 * (planLength ?? 0),
  },
  'history-dropped': {
    words: 'dropping the oldest messages',
    cure: 'with the whole conversation kept',
    met: ({ wasCompacted = false }) => wasCompacted,
    applies: ({ history }) => history === 'drop',
  },
  'history-summarised': {
    words: 'a summary in place of the conversation',
    cure: 'with the whole conversation kept',
    met: ({ wasCompacted = false }) => wasCompacted,
    applies: ({ history }) => history === 'summarise',
  },
  'unplayed-calls': {
    words: 'tool calls that were not run, since this loop plays one a step',
    cure: 'as a chat',
    met: ({ unplayedCalls = 0 }) => unplayedCalls > 0,
    applies: ({ loop }, episodes) =>
      loop === 'tools' || episodes.some(({ unplayedCalls }) => unplayedCalls),
  },
};

/** Empty if there were none. The longest episodes are those most likely to fail, so losing them raises a rate. */
export function describeOverflows(episodes: CollapseSummary[], arm: string): string {
  const lost = episodes.filter(overflowed).length;
  return lost === 0
    ? ''
    : `The server rejected or cut ${counted(lost, 'growing chat')}, as it does when the context window overflows. Such episodes are not scored, which may flatter ${arm}.`;
}

/** Is it the agent or the harness? The oracle plays the solver's plan, so it wins wherever that fits. */
export function checkHarness(episodes: CollapseSummary[], agent?: AgentSpec): HarnessCheck {
  const [failures, successes] = [episodes.filter(failed), episodes.filter(succeeded)];
  const names = (Object.keys(FACTORS) as HarnessFactor[]).filter((name) => {
    const { applies } = FACTORS[name];
    return !applies || (agent?.kind === 'llm' && applies(agent, episodes));
  });
  const factors = names.map((name) => ({
    name,
    failures: failures.filter((episode) => FACTORS[name].met(episode, agent)).length,
    successes: successes.filter((episode) => FACTORS[name].met(episode, agent)).length,
  }));
  const solved = failures.filter(
    ({ planLength, maxSteps }) => planLength !== null && maxSteps !== null,
  );
  const oracle = {
    wins: solved.filter(({ planLength, maxSteps }) => (planLength ?? 0) <= (maxSteps ?? 0)).length,
    n: solved.length,
  };

  const total = counted(failures.length, 'failure');
  const suspects = factors.filter(
    (factor) => factor.failures > 0 && factor.failures >= SUSPECT_SHARE * failures.length,
  );
  const doubts = suspects.map(
    (factor) => `${factor.failures} of ${total} coincided with ${FACTORS[factor.name].words}`,
  );
  if (oracle.wins < oracle.n)
    doubts.push(
      `even the oracle cannot win ${oracle.n - oracle.wins} of the failed tasks in their step budget`,
    );

  const clearance = (): string => {
    if (failures.length === 0) return 'There are no failures to explain.';
    if (oracle.n === 0)
      return 'The imported file says too little to tell whether its harness caused failures.';
    const unseen = failures.some((episode) => episode.logged)
      ? ' The log does not record prompt cuts or output caps.'
      : '';
    const few = factors
      .filter((factor) => factor.failures > 0)
      .map((factor) => `${factor.failures} with ${FACTORS[factor.name].words}`);
    if (few.length > 0)
      return `Few of the ${total} coincided with the harness: ${few.join(', ')}.${unseen}`;
    return `No sign that the harness caused the ${total}, and the oracle wins the same tasks.${unseen}`;
  };
  const cures = suspects.map(({ name }) => FACTORS[name].cure).join(', and ');
  const verdict =
    doubts.length > 0
      ? `This may be the harness and not the agent: ${doubts.join('; ')}.${cures && ` To tell which, play the same tasks ${cures}.`}`
      : clearance();
  const overflows = describeOverflows(episodes, 'this arm');
  const suspect = doubts.length > 0 || overflows !== '';
  const finding = `${overflows} ${verdict}`.trim();
  const example = failures.find((episode) =>
    suspects.some(({ name }) => FACTORS[name].met(episode, agent)),
  );
  return {
    suspect,
    finding,
    example: example?.id ?? null,
    failures: failures.length,
    factors,
    oracle,
  };
}
