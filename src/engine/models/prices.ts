import { promptTokens, type Request, type Usage } from '../core/schema/messages';
import { NOTHING } from './budget';
import type { Bill } from './provider';
import type { Amount } from './schema/ledger';
import type { ModelSpec, Price } from './schema/model';
import type { ProviderId } from './schema/providers';

const CATALOGUE_IDS: Partial<Record<ProviderId, string>> = {
  openai: 'openai',
  anthropic: 'anthropic',
  openrouter: 'openrouter',
  gemini: 'google',
  deepseek: 'deepseek',
};

/** Covers a chat template's own tokens and any system text that a server adds. */
const FRAMING_TOKENS = 256;
/** Covers a world's tool definitions, and the instructions that providers put around them. */
const TOOL_TOKENS = 2500;

/** The base list price from @pydantic/genai-prices, or null when it has none. */
export async function listPrice(model: Pick<ModelSpec, 'provider' | 'id'>): Promise<Price | null> {
  const providerId = CATALOGUE_IDS[model.provider];
  if (providerId === undefined) return null;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const rates = calcPrice({}, model.id.replace(/^models\//, ''), { providerId })?.model_price;
  const [input, output, cacheRead, cacheWrite] = ['input', 'output', 'cache_read', 'cache_write']
    .map((bucket) => rates?.[`${bucket}_mtok`])
    .map((rate) => (typeof rate === 'object' ? rate.base : rate));
  if (input === undefined || output === undefined || input < 0 || output < 0) return null;
  return { input, output, cacheRead, cacheWrite };
}

function costOf(usage: Usage, price: Price): number {
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  const cached = usage.cacheRead * cacheRead + usage.cacheWrite * cacheWrite;
  return (usage.input * input + cached + usage.output * output) / 1e6;
}

/** What a bill adds to the ledger, and its cost if that is known. OpenRouter states the cost itself. */
export function chargeFor(
  bill: Bill,
  model: ModelSpec,
): { amount: Amount | 'unknown'; costUsd: number | null } {
  if (bill === 'unknown') return { amount: bill, costUsd: null };
  if (bill === 'nothing') return { amount: NOTHING, costUsd: 0 };
  const { usage } = bill;
  const stated = model.provider === 'openrouter' ? bill.reportedUsd : undefined;
  const costUsd = stated ?? (model.usdPerMillion ? costOf(usage, model.usdPerMillion) : null);
  return { amount: { usd: costUsd ?? 0, tokens: promptTokens(usage) + usage.output }, costUsd };
}

/** No tokeniser makes more than one token of a byte, so this is a bound and not a guess. */
export function worstCase(request: Request, price: Price | undefined): Amount {
  const { system, user, replySchema, tools, maxOutputTokens } = request;
  const text = system + user + (replySchema ? JSON.stringify(replySchema) : '');
  const prompt = new TextEncoder().encode(text).length + FRAMING_TOKENS + (tools ? TOOL_TOKENS : 0);
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = price ?? {};
  return {
    usd: (prompt * Math.max(input, cacheRead, cacheWrite) + maxOutputTokens * output) / 1e6,
    tokens: prompt + maxOutputTokens,
  };
}
