import type { TieredPrices } from '@pydantic/genai-prices';
import { greatest, max, min, range, sum } from 'd3';
import { promptTokens, textOfRequest, type Request, type Usage } from '../core/schema/messages';
import { NOTHING } from './budget';
import type { Bill } from './provider';
import type { Amount } from './schema/ledger';
import type { ModelSpec, Price, Rates } from './schema/model';
import { isOpenAis, type ProviderId } from './schema/providers';

type Listed = number | TieredPrices | undefined;

const CATALOGUE_IDS: Partial<Record<ProviderId, string>> = {
  openai: 'openai',
  azure: 'azure',
  anthropic: 'anthropic',
  openrouter: 'openrouter',
  gemini: 'google',
  deepseek: 'deepseek',
};

/** Covers a chat template's own tokens and any system text that a server adds. */
const FRAMING_TOKENS = 256;
/** Covers the instructions that providers put around tool definitions, and the marks around each message. */
const [TOOL_TOKENS, MESSAGE_TOKENS] = [1500, 64];
/** What OpenAI and Anthropic charge for a write to the cache, against the input rate. */
const CACHE_WRITE_FACTOR = 1.25;
const HOUR_MS = 3_600_000;

/**
 * The list price from @pydantic/genai-prices, or null when it has none. Where it varies by the hour, this is
 * the dearest of the day, so that a cap holds whenever the run is played.
 */
export async function listPrice(
  model: Pick<ModelSpec, 'provider' | 'id'>,
  now = new Date(),
): Promise<Price | null> {
  const providerId = CATALOGUE_IDS[model.provider];
  if (providerId === undefined) return null;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const hourly = range(24).map((hour) => {
    const timestamp = new Date(now.getTime() + hour * HOUR_MS);
    const listed = calcPrice({}, model.id.replace(/^models\//, ''), {
      providerId,
      timestamp,
    })?.model_price;
    return ['input', 'output', 'cache_read', 'cache_write'].map(
      (bucket) => listed?.[`${bucket}_mtok`],
    );
  });
  const baseOf = (rate: Listed): number | undefined =>
    typeof rate === 'object' ? rate.base : rate;
  const listed = greatest(hourly, ([, output]) => baseOf(output) ?? 0) ?? [];
  const ratesBy = (choose: (rate: Listed) => number | undefined): Rates | null => {
    const [input, output, cacheRead, cacheWrite] = listed.map(choose);
    return input === undefined || output === undefined || input < 0 || output < 0
      ? null
      : { input, output, cacheRead, cacheWrite };
  };
  const tiersOf = (rate: Listed): { start: number; price: number }[] =>
    typeof rate === 'object' ? rate.tiers : [];
  const above = min(listed.flatMap(tiersOf), ({ start }) => start);
  const [base, long] = [
    ratesBy(baseOf),
    ratesBy((rate) => max(tiersOf(rate), ({ price }) => price) ?? baseOf(rate)),
  ];
  return base && { ...base, ...(above && long && { long: { ...long, above } }) };
}

/** The rates for a prompt of so many tokens, with every default filled in. Without a price, all are 0. */
export function ratesOf(
  { provider, usdPerMillion: price }: ModelSpec,
  tokens = 0,
): Required<Rates> {
  const factor = provider === 'anthropic' || isOpenAis(provider) ? CACHE_WRITE_FACTOR : 1;
  const {
    input = 0,
    output = 0,
    cacheRead = input,
    cacheWrite = factor * input,
  } = (price?.long && tokens > price.long.above ? price.long : price) ?? {};
  return { input, output, cacheRead, cacheWrite };
}

function costOf(usage: Usage, model: ModelSpec): number {
  const { input, output, cacheRead, cacheWrite } = ratesOf(model, promptTokens(usage));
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
  const costUsd = stated ?? (model.usdPerMillion ? costOf(usage, model) : null);
  return { amount: { usd: costUsd ?? 0, tokens: promptTokens(usage) + usage.output }, costUsd };
}

/** No tokeniser makes more than one token of a byte, so this is a bound and not a guess. */
export function worstCase(request: Request, model: ModelSpec): Amount {
  const { messages, replySchema, tools, maxOutputTokens } = request;
  // Reasoning that is sent back is billed as input, and is never more tokens than its own bytes.
  const unseen = [replySchema, ...messages.map((one) => one.role !== 'call' && one.opaque)];
  const bytes =
    new TextEncoder().encode(textOfRequest(request)).length +
    sum(unseen, (part) => (part ? JSON.stringify(part).length : 0));
  const prompt =
    bytes + FRAMING_TOKENS + (tools ? TOOL_TOKENS : 0) + (messages.length - 1) * MESSAGE_TOKENS;
  const { input, output, cacheRead, cacheWrite } = ratesOf(model, prompt);
  return {
    usd: (prompt * Math.max(input, cacheRead, cacheWrite) + maxOutputTokens * output) / 1e6,
    tokens: prompt + maxOutputTokens,
  };
}
