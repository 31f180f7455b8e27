/** What the forms edit: a spec's parts, with blanks allowed. */
import type { ModelSpec, Price } from '../../engine/schema/model';
import { PROVIDERS, type ProviderId } from '../../engine/schema/providers';
import {
  boundedAgent,
  llmAgent,
  type AgentSpec,
  type BoundedSpec,
  type LlmSpec,
} from '../../engine/schema/agent';
import type { Caps } from '../../engine/schema/spec-parts';
import { InputError } from '../../engine/schema/zod';

export interface ModelDraft {
  provider: ProviderId;
  baseUrl: string;
  id: string;
  usdPerMillion: Partial<Price>;
  hosts: string;
  reasoningEffort: NonNullable<ModelSpec['reasoningEffort']> | '';
  temperature?: number;
  structuredOutput?: boolean;
  timeoutSeconds?: number;
}

/** Holds the fields of every kind, so that switching kinds and back loses nothing. */
export interface AgentDraft extends Omit<LlmSpec, 'kind' | 'model'>, Omit<BoundedSpec, 'kind'> {
  kind: AgentSpec['kind'];
  model: ModelDraft;
}

export function blankModel(provider: ProviderId): ModelDraft {
  const isOwnMachine = provider === 'ollama' || provider === 'lmstudio';
  const usdPerMillion = isOwnMachine ? { input: 0, output: 0 } : {};
  return {
    provider,
    baseUrl: PROVIDERS[provider].baseUrl ?? '',
    id: '',
    usdPerMillion,
    hosts: '',
    reasoningEffort: '',
  };
}

export function draftOfAgent(agent: AgentSpec): AgentDraft {
  const blank = {
    ...llmAgent.parse({ kind: 'llm', model: { provider: 'openai', id: 'any' } }),
    ...boundedAgent.parse({ kind: 'bounded' }),
    model: blankModel('openai'),
  };
  if (agent.kind !== 'llm') return { ...blank, ...agent };
  const { usdPerMillion = {}, hosts = [], reasoningEffort = '' } = agent.model;
  return {
    ...blank,
    ...agent,
    model: { ...agent.model, usdPerMillion, reasoningEffort, hosts: hosts.join(', ') },
  };
}

export function listOf(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

/** A plain copy without what was left blank, so that defaults apply and a worker can take it. */
export function withoutBlanks(draft: object): object {
  const dropBlank = (_name: string, value: unknown): unknown => {
    const isEmptyObject = value?.constructor === Object && Object.keys(value).length === 0;
    return value === null || value === '' || isEmptyObject ? undefined : value;
  };
  return (JSON.parse(JSON.stringify(draft), dropBlank) as object | undefined) ?? {};
}

export function modelOf(draft: ModelDraft): object {
  // A blank must not fall back to the vendor's own address.
  if (draft.baseUrl.trim() === '') throw new InputError('baseUrl: This is needed');
  const hosts = listOf(draft.hosts);
  return withoutBlanks({ ...draft, hosts: hosts.length > 0 ? hosts : undefined });
}

/** Leaves out the fields that the form is hiding. */
export function agentOf(draft: AgentDraft): object {
  const { kind, capacity, mixups, model, belief, update, veto, maxUpdateTokens, ...harness } =
    draft;
  if (kind !== 'llm')
    return kind === 'bounded' ? withoutBlanks({ kind, capacity, mixups }) : { kind };
  const stages = { belief, veto, maxUpdateTokens, ...(belief === 'structure' && { update }) };
  return withoutBlanks({
    kind,
    model: modelOf(model),
    ...harness,
    ...(draft.loop === 'three-calls' && stages),
  });
}

export function originOfUrl(text: string): string | undefined {
  return /^\s*https?:/i.test(text) && URL.canParse(text) ? new URL(text).origin : undefined;
}

/** Scripts may run uncapped. The forms never do. */
export function requireCap({ budgetUsd, budgetTokens }: Caps): void {
  if (typeof (budgetUsd ?? budgetTokens) !== 'number')
    throw new InputError('Set a spending cap or a token cap.');
}

export const DEFAULT_CAP_USD = 2;
