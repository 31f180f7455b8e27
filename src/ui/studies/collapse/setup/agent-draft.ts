import {
  boundedAgent,
  llmAgent,
  type AgentSpec,
  type BoundedSpec,
  type LlmSpec,
} from '../../../../engine/studies/collapse/schema/agent';
import { draftOfModel, modelOf, withoutBlanks, type ModelDraft } from '../../../forms/drafts';

/** Holds the fields of every kind, so that switching kinds and back loses nothing. */
export interface AgentDraft extends Omit<LlmSpec, 'kind' | 'model'>, Omit<BoundedSpec, 'kind'> {
  kind: AgentSpec['kind'];
  model: ModelDraft;
  history: NonNullable<LlmSpec['history']>;
}

export function draftOfAgent(agent: AgentSpec): AgentDraft {
  return {
    ...llmAgent.parse({ kind: 'llm', model: { provider: 'openai', id: 'any' } }),
    ...boundedAgent.parse({ kind: 'bounded' }),
    ...agent,
    history: (agent.kind === 'llm' && agent.history) || 'keep',
    model: draftOfModel(agent.kind === 'llm' ? agent.model : undefined),
  };
}

/** Leaves out the fields that the form is hiding. */
export function agentOf(draft: AgentDraft): object {
  const {
    kind,
    capacity,
    mixups,
    model,
    belief,
    update,
    veto,
    maxUpdateTokens,
    history,
    historyTokens,
    ...harness
  } = draft;
  if (kind !== 'llm')
    return kind === 'bounded' ? withoutBlanks({ kind, capacity, mixups }) : { kind };
  const stages = { belief, veto, maxUpdateTokens, ...(belief === 'structure' && { update }) };
  return withoutBlanks({
    kind,
    model: modelOf(model),
    ...harness,
    ...(draft.loop === 'three-calls' && stages),
    ...(draft.loop === 'chat' && history !== 'keep' && { history, historyTokens }),
  });
}

export function playerOf({ kind, model }: AgentDraft): string {
  return kind === 'llm' ? model.id : kind;
}
