import { promptTokens, textOfRequest, type Request } from '../core/schema/messages';
import { contextWindowOf } from './context-window';
import { filledWindow, wasShortened } from './faults';
import { withoutThinking } from './parsing';
import type { Attempt, Fault, Network, Provider } from './provider';
import { originOf } from './schema/endpoints';
import { DEFAULT_TIMEOUT_SECONDS, type Endpoint, type ModelSpec } from './schema/model';
import { PROVIDERS } from './schema/providers';
import { Timeouts } from './timeouts';
import { transportTo } from './transport';

const SDKS = {
  openai: () => import('./providers/openai'),
  anthropic: () => import('./providers/anthropic'),
};

/** Shorter keys are placeholders such as "none", and would match ordinary words. */
const SHORTEST_SECRET = 8;

/** What is wrong with a reply that arrived whole. */
function hiddenFault(attempt: Attempt, request: Request, window: number | null): Fault | undefined {
  if ('fault' in attempt) return undefined;
  const { bill, completion } = attempt;
  if (typeof bill === 'object' && wasShortened(request, bill.usage)) {
    const sent = textOfRequest(request).length.toLocaleString('en');
    const message = `The server counted too few tokens for a prompt of ${sent} characters, so it truncated the prompt.`;
    return { kind: 'shortened', message };
  }
  const isPastWindow =
    typeof bill === 'object' &&
    promptTokens(bill.usage) + bill.usage.output >= (window ?? Infinity);
  if (
    isPastWindow ||
    (typeof bill === 'object' && completion.capped && filledWindow(request, bill.usage))
  ) {
    return {
      kind: 'shortened',
      message: "The server's context window filled up before the reply was done.",
    };
  }
  if (completion.calls.length > 0 || withoutThinking(completion.text).trim() !== '')
    return undefined;
  if (completion.capped)
    return {
      kind: 'capped-empty',
      message: 'The model used up its output cap before it began to reply.',
    };
  // In a conversation, a model may well end its turn with nothing to say.
  return request.chat && !completion.hasOddEnding
    ? undefined
    : { kind: 'empty', message: 'The reply was empty.' };
}

const isUnreachable = (result: object): result is { fault: Fault } =>
  'fault' in result && (result.fault as Fault).kind === 'unreachable';

/**
 * A call that got no answer may have been billed, and so holds its worst case against the cap. To keep
 * an outage from using up the cap that way, the free model list must answer before another is sent.
 */
function withProbing(provider: Provider): Provider {
  let [hasAnswered, isDown] = [false, false];
  return {
    listModels: provider.listModels,
    async complete(model, request, signal) {
      const probe = isDown && (await provider.listModels());
      if (probe && isUnreachable(probe)) return { fault: probe.fault, bill: 'nothing' };
      const attempt = await provider.complete(model, request, signal);
      isDown = isUnreachable(attempt) && isUnreachable(await provider.listModels());
      hasAnswered ||= !isDown;
      return hasAnswered ? attempt : { ...attempt, bill: 'nothing' };
    },
  };
}

/** Loads the endpoint's SDK. Whatever comes back is cleared of the key, which servers may echo. */
export async function connect(
  endpoint: Endpoint,
  key: string,
  network: Network,
  timeouts = new Timeouts(network.clock),
): Promise<Provider> {
  const sdk = await SDKS[PROVIDERS[endpoint.provider].sdk]();
  const transport = transportTo(originOf(endpoint), key !== '', network);
  const client = sdk.connect(endpoint, key || 'placeholder', transport);
  const provider = withProbing({
    listModels: client.listModels,
    complete: (model, request, signal) =>
      timeouts.run(1000 * (model.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS), signal, (ending) =>
        client.complete(model, request, ending),
      ),
  });

  let window: Promise<number | null> | undefined;

  const redacted = <T>(result: T): T => {
    if (key.length < SHORTEST_SECRET) return result;
    const hide = (_name: string, value: unknown): unknown =>
      typeof value === 'string' ? value.replaceAll(key, '[key]') : value;
    return JSON.parse(JSON.stringify(result, hide)) as T;
  };
  return {
    async complete(model: ModelSpec, request: Request, signal: AbortSignal) {
      const attempt = redacted(await provider.complete(model, request, signal));
      if (model.provider === 'ollama' && 'completion' in attempt)
        window ??= contextWindowOf(model, key, network);
      const fault = hiddenFault(attempt, request, (await window) ?? null);
      return fault ? { bill: attempt.bill, fault } : attempt;
    },
    listModels: async () => redacted(await provider.listModels()),
  };
}
