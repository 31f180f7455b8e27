import { InputError } from '../../core/schema/errors';
import { z } from '../../core/schema/zod';
import { EFFORTS, effortsOf, PROVIDER_IDS, PROVIDERS, type ProviderId } from './providers';

const rate = z.number().min(0).max(100_000);

const rates = z.strictObject({
  input: rate,
  output: rate,
  cacheRead: rate.optional(),
  cacheWrite: rate.optional(),
});
export type Rates = z.infer<typeof rates>;

/** US dollars per million tokens. `ratesOf` has the defaults of the cache rates. */
export const price = rates.extend({
  /** The rates of a call whose prompt has more than `above` tokens. */
  long: rates.extend({ above: z.int().min(1) }).optional(),
});
export type Price = z.infer<typeof price>;

/** A URL is exported and linked, so it must have no place for a secret. */
function isPlainUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && username + password + search + hash === '';
}

const endpointFields = {
  provider: z.enum(PROVIDER_IDS),
  baseUrl: z
    .string()
    .trim()
    .max(500)
    .refine(
      isPlainUrl,
      'Start it with http:// or https://, and leave out any password, query or fragment',
    )
    .optional(),
  /** For an Anthropic key that is not scoped to one workspace. */
  workspace: z
    .string()
    .trim()
    .regex(/^[\w-]{1,100}$/, 'Expected an id such as wrkspc_01…')
    .optional(),
};

/** Both SDKs fall back to their vendor's host, so the URL is always settled here. */
function withBaseUrl<T extends { provider: ProviderId; baseUrl?: string }>(
  fields: T,
  context: z.RefinementCtx,
): T & { baseUrl: string } {
  const baseUrl = fields.baseUrl ?? PROVIDERS[fields.provider].baseUrl;
  if (baseUrl === null) {
    context.addIssue({ code: 'custom', path: ['baseUrl'], message: "Give the server's URL" });
  }
  return { ...fields, baseUrl: baseUrl ?? '' };
}

export const endpoint = z.object(endpointFields).transform(withBaseUrl);
export type Endpoint = z.infer<typeof endpoint>;

export const modelSpec = z
  .strictObject({
    ...endpointFields,
    id: z.string().trim().min(1, 'Name a model').max(200),
    /** Which of OpenAI's APIs. Without it, Chat Completions, but a new run at OpenAI's own URL gets `responses`. */
    api: z.enum(['chat', 'responses']).optional(),
    usdPerMillion: price.optional(),
    temperature: z.number().min(0).max(2).optional(),
    /** Sent as it is. Which values a model takes varies. */
    reasoningEffort: z.enum(EFFORTS).optional(),
    /** OpenRouter hosts to pin, in order of preference. */
    hosts: z.array(z.string().trim().min(1).max(100)).min(1).max(10).optional(),
    /** Have the server constrain replies to JSON of the expected shape. */
    structuredOutput: z.boolean().optional(),
    timeoutSeconds: z.number().positive().max(3600).optional(),
  })
  .refine((model) => model.provider !== 'anthropic' || model.temperature === undefined, {
    path: ['temperature'],
    error: "Anthropic's API takes no temperature",
  })
  .refine((model) => model.provider !== 'anthropic' || !model.structuredOutput, {
    path: ['structuredOutput'],
    error: 'Structured output is offered for OpenAI-style APIs only',
  })
  .refine((model) => model.provider !== 'anthropic' || model.api === undefined, {
    path: ['api'],
    error: 'Only OpenAI-style servers have a choice of API',
  })
  .refine((model) => model.provider === 'anthropic' || model.workspace === undefined, {
    path: ['workspace'],
    error: 'Only Anthropic has workspaces',
  })
  .refine((model) => model.api !== 'responses' || model.hosts === undefined, {
    path: ['hosts'],
    error: 'Hosts can be pinned only on Chat Completions',
  })
  .refine((model) => model.provider === 'openrouter' || model.hosts === undefined, {
    path: ['hosts'],
    error: 'Only OpenRouter has hosts to pin',
  })
  .transform(withBaseUrl);
export type ModelSpec = z.infer<typeof modelSpec>;

export function describeModel({ id, provider }: ModelSpec): string {
  return `${id} through ${PROVIDERS[provider].title}`;
}

export function nameOfConnection({ id, baseUrl }: Pick<ModelSpec, 'id' | 'baseUrl'>): string {
  return `${id} at ${new URL(baseUrl).host}`;
}

/** API keys by the origin that they may be sent to. */
export type Keys = Record<string, string>;

export interface ListedModel {
  id: string;
  price: Price | null;
}

export interface ConnectionTest {
  ok: boolean;
  message: string;
  models: ListedModel[];
}

/** What a model gets in a new run. Stored specs are read without it, so that they keep what they began with. */
export function settled(model: ModelSpec, field = 'model'): ModelSpec {
  const { provider, reasoningEffort: effort, api } = model;
  if (effort && !effortsOf(provider).includes(effort))
    throw new InputError(
      `${field}.reasoningEffort: ${PROVIDERS[provider].title} takes ${effortsOf(provider).join(', ')}`,
    );
  return isAtOpenAi(model) && !api ? { ...model, api: 'responses' } : model;
}

function isAtOpenAi({ provider, baseUrl }: ModelSpec): boolean {
  return provider !== 'anthropic' && new URL(baseUrl).host === 'api.openai.com';
}

export const DEFAULT_TIMEOUT_SECONDS = 300;

/** For comparing two models, to which a default is the same whether or not it is written out. */
export function withDefaults(model: ModelSpec): ModelSpec {
  const {
    provider,
    api = provider === 'anthropic' ? undefined : isAtOpenAi(model) ? 'responses' : 'chat',
    structuredOutput = false,
    timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
  } = model;
  return {
    ...model,
    baseUrl: model.baseUrl.replace(/\/+$/, ''),
    api,
    structuredOutput,
    timeoutSeconds,
  };
}

/** How an agent calls its model, for a connection test to do the same. */
export interface CallKind {
  loop?: 'three-calls' | 'tools' | 'chat';
  maxOutputTokens?: number;
}
