/** Tokens and cost, under the names that vendors and frameworks give them. */
import { labelOf, objectOf, type Loose } from '../../io/loose';
import type { LoggedUsage } from '../schema/trace';

/** Undefined where a log has none. */
export type Usage = LoggedUsage | undefined;

const FIELDS = ['inputTokens', 'outputTokens', 'costUsd'] as const;

/** The first that is an amount. Decimals and 64-bit numbers are often logged as text. */
export function amountOf(...values: Loose[]): number | undefined {
  return values
    .map((value) => Number(labelOf(value) ?? NaN))
    .find((amount) => amount >= 0 && amount <= Number.MAX_SAFE_INTEGER);
}

export function usageFrom(input: Loose, output: Loose, cost?: Loose): Usage {
  const [inputTokens, outputTokens, costUsd] = [input, output, cost].map((one) => amountOf(one));
  if ((inputTokens ?? outputTokens ?? costUsd) === undefined) return undefined;
  return {
    ...(inputTokens !== undefined && { inputTokens: Math.round(inputTokens) }),
    ...(outputTokens !== undefined && { outputTokens: Math.round(outputTokens) }),
    ...(costUsd !== undefined && { costUsd }),
  };
}

/** From an object such as a response's `usage`. */
export function usageOf(value: Loose): Usage {
  const given = objectOf(value);
  const first = (...names: string[]): number | undefined =>
    amountOf(...names.map((name) => given[name]));
  const input = first('input_tokens', 'inputTokens', 'request_tokens');
  // Anthropic and Bedrock count these apart from the input. The others include them.
  const cached =
    (first('cache_read_input_tokens', 'cacheReadInputTokens') ?? 0) +
    (first('cache_creation_input_tokens', 'cacheCreationInputTokens') ?? 0);
  return usageFrom(
    first('prompt_tokens', 'promptTokens', 'prompt_token_count') ??
      (input === undefined ? undefined : input + cached),
    first(
      ...['completion_tokens', 'completionTokens', 'candidates_token_count'],
      ...['output_tokens', 'outputTokens', 'response_tokens'],
    ),
    first('cost_usd', 'costUSD', 'total_cost', 'cost'),
  );
}

export function totalOf(usages: Usage[]): Usage {
  const [input, output, cost] = FIELDS.map((field) => {
    const amounts = usages.flatMap((usage) => usage?.[field] ?? []);
    return amounts.length > 0 ? amounts.reduce((a, b) => a + b) : undefined;
  });
  return usageFrom(input, output, cost);
}

/** For two accounts of the same work: each amount from the first that has it. */
export function bestOf(...usages: Usage[]): Usage {
  const [input, output, cost] = FIELDS.map((field) =>
    amountOf(...usages.map((usage) => usage?.[field])),
  );
  return usageFrom(input, output, cost);
}
