/** Arms as they will be played, for comparing one with another. */
import { withDefaults } from '../../../models/schema/model';
import { differencesBetween, PRICE } from '../../../run/schema/differences';
import { DEFAULT_HISTORY_TOKENS, type AgentSpec } from './agent';
import type { Arm, CollapseSpec } from './spec';

/** What a model is billed at, or waited for, does not change how it plays. */
const INCIDENTAL = [PRICE, 'timeoutSeconds', 'workspace'];

function filledAgent(agent: AgentSpec): AgentSpec {
  if (agent.kind !== 'llm') return agent;
  const { history = 'keep', historyTokens = DEFAULT_HISTORY_TOKENS } = agent;
  return { ...agent, model: withDefaults(agent.model), history, historyTokens };
}

/** With every default filled in, and every condition that an arm takes from its spec. */
export function filledArms({
  arms,
  noise,
  mutation,
  mode = 'strict',
  maxSteps,
}: CollapseSpec): Arm[] {
  return arms.map((arm) => ({
    ...arm,
    agent: filledAgent(arm.agent),
    noise: arm.noise ?? noise,
    mutation: arm.mutation ?? mutation,
    mode: arm.mode ?? mode,
    maxSteps: arm.maxSteps ?? maxSteps,
  }));
}

/** Each arm that has a remedy, with the first that differs from it in nothing else, if there is one. */
export function baselinesOf(spec: CollapseSpec): { arm: number; baseline: number | undefined }[] {
  const arms = filledArms(spec);
  return arms.flatMap(({ remedy, ...bare }, arm) => {
    if (!remedy) return [];
    const baseline = arms.findIndex((other) =>
      differencesBetween([other, bare]).every(({ path }) =>
        path.some((name) => INCIDENTAL.includes(name)),
      ),
    );
    return { arm, baseline: baseline < 0 ? undefined : baseline };
  });
}
