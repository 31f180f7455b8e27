import { parseSpec, type Spec } from '../../../engine/schema/spec';
import {
  agentOf,
  DEFAULT_CAP_USD,
  draftOfAgent,
  listOf,
  withoutBlanks,
  type AgentDraft,
} from '../../forms/drafts';

export interface SpecDraft extends Omit<Spec, 'sc' | 'dd' | 'seed' | 'arms'> {
  sc: string;
  dd: string;
  seed: string;
  arms: { name: string; agent: AgentDraft }[];
}

export function draftOfSpec(spec: Spec): SpecDraft {
  const isCapped = spec.budgetUsd !== undefined || spec.budgetTokens !== undefined;
  return {
    ...spec,
    ...(!isCapped && { budgetUsd: DEFAULT_CAP_USD }),
    sc: spec.sc.join(', '),
    dd: spec.dd.join(', '),
    seed: String(spec.seed),
    // A name that only repeats the agent is left blank, so that it follows a change of agent.
    arms: spec.arms.map(({ name, agent }) => ({
      name: name === (agent.kind === 'llm' ? agent.model.id : agent.kind) ? '' : name,
      agent: draftOfAgent(agent),
    })),
  };
}

export function usesModel(draft: SpecDraft): boolean {
  return draft.arms.some(({ agent }) => agent.kind === 'llm');
}

/** Throws an InputError that names the field. */
export function specOfDraft(draft: SpecDraft): Spec {
  const numbers = (text: string): (number | string)[] =>
    listOf(text).map((item) => (Number.isFinite(Number(item)) ? Number(item) : item));
  return parseSpec(
    withoutBlanks({
      ...draft,
      ...(!usesModel(draft) && { budgetUsd: null, budgetTokens: null }),
      sc: numbers(draft.sc),
      dd: numbers(draft.dd),
      seed: /^-?\d{1,15}$/.test(draft.seed.trim()) ? Number(draft.seed) : draft.seed.trim(),
      arms: draft.arms.map(({ name, agent }) => ({ name, agent: agentOf(agent) })),
    }),
  );
}
