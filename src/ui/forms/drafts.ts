/** What the forms edit: a spec's parts, with blanks allowed. */
import { InputError } from '../../engine/core/schema/errors';
import type { CapChanges, Caps } from '../../engine/models/schema/ledger';
import type { ModelSpec, Price } from '../../engine/models/schema/model';
import { PROVIDERS, type ProviderId } from '../../engine/models/schema/providers';

export interface ModelDraft {
  provider: ProviderId;
  baseUrl: string;
  id: string;
  usdPerMillion: Partial<Price>;
  hosts: string;
  api: NonNullable<ModelSpec['api']> | '';
  workspace: string;
  reasoningEffort: NonNullable<ModelSpec['reasoningEffort']> | '';
  temperature?: number;
  structuredOutput?: boolean;
  timeoutSeconds?: number;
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
    // Azure's newest models take tools on this API alone. At OpenAI's own URL it is the default.
    api: provider === 'azure' ? 'responses' : '',
    workspace: '',
    reasoningEffort: '',
  };
}

export function draftOfModel(model: ModelSpec | undefined): ModelDraft {
  if (!model) return blankModel('openai');
  const { usdPerMillion = {}, hosts = [], reasoningEffort = '', api = '', workspace = '' } = model;
  return { ...model, usdPerMillion, reasoningEffort, api, workspace, hosts: hosts.join(', ') };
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
  return withoutBlanks({
    ...draft,
    hosts: hosts.length > 0 ? hosts : undefined,
    // A checkbox writes `false` merely by being shown.
    structuredOutput: draft.structuredOutput || undefined,
  });
}

/** What is no number stays text, for the schema to refuse. */
export function numbersIn(text: string): (number | string)[] {
  return listOf(text).map((item) => (Number.isFinite(Number(item)) ? Number(item) : item));
}

/** A seed too long for a number stays text. */
export function seedOf(text: string): number | string {
  return /^-?\d{1,15}$/.test(text.trim()) ? Number(text) : text.trim();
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

/** The caps that a form opens with: the spec's own, or else the default. */
export function openingCaps({ budgetUsd, budgetTokens }: Caps): Caps {
  const isCapped = budgetUsd !== undefined || budgetTokens !== undefined;
  return isCapped ? { budgetUsd, budgetTokens } : { budgetUsd: DEFAULT_CAP_USD };
}

/** For a run made from another. A blank removes the cap, where an absent one would be inherited. */
export function exactCaps({ budgetUsd, budgetTokens }: Caps): CapChanges {
  return { budgetUsd: budgetUsd ?? null, budgetTokens: budgetTokens ?? null };
}
