/** Sorts what can go wrong with a call into kinds, whichever SDK reported it. */
import { messageOf } from '../core/schema/errors';
import { isObject } from '../core/schema/json';
import { promptTokens, textOfRequest, type Request, type Usage } from '../core/schema/messages';
import { withoutThinking } from './parsing';
import type { Bill, Completion, Fault, Network } from './provider';
import { originOf } from './schema/endpoints';
import type { Endpoint } from './schema/model';
import { BrokenBody } from './transport';
import { adviceOnUnreachable } from './unreachable';

const SPENT_QUOTA =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)|billing_error/;
/** Gemini gives these as a 429, and OpenRouter the last as a 403. Waiting a minute mends none of them. */
const SPENT_FOR_NOW =
  /spend(ing)? cap|credits? (are|is) depleted|PerDay|per.day|key limit exceeded/i;
const WORKSPACE = /anthropic-workspace-id/i;
const SPENT_CREDIT = /credit balance|usage limit|spend(ing)? limit/i;
/** Most servers have no code for a full context window, so their fixed messages stand in. */
const FULL_WINDOW = new RegExp(
  [
    'context_length_exceeded|exceeds the context window', // OpenAI, Azure
    'maximum context length', // OpenRouter, DeepSeek, vLLM
    'prompt is too long', // Anthropic
    'input token count.{0,30} exceeds', // Gemini
    'exceeds the available context size', // llama.cpp
    'greater than the context length', // LM Studio
  ].join('|'),
  'i',
);

/** Error types that arrive inside a 200, with the status that they stand for. */
const IMPLIED_STATUS: [RegExp, number][] = [
  [/rate_limit/, 429],
  [/authentication_error|invalid_api_key/, 401],
  [/invalid_request_error|context_length_exceeded/, 400],
  [/overloaded_error/, 529],
];

function kindOf(status: number, details: string): Fault['kind'] {
  if (details.includes('openrouter_in_flight_budget')) return 'rate-limit';
  if (status === 402 || SPENT_QUOTA.test(details) || (status < 500 && SPENT_FOR_NOW.test(details)))
    return 'billing';
  if (status === 429) return 'rate-limit';
  if (FULL_WINDOW.test(details)) return 'window-full';
  if (status === 403 && /moderation|flagged|guardrail/i.test(details)) return 'refusal';
  if (status === 401 || status === 403 || WORKSPACE.test(details)) return 'key';
  if (status === 400 && /api[ _]key/i.test(details)) return 'key';
  if (status === 400 && SPENT_CREDIT.test(details)) return 'billing';
  if (status === 400 && /(not a valid|invalid|unknown) model/i.test(details)) return 'not-found';
  if (status === 404 || status === 405) return 'not-found';
  return status >= 500 || status === 408 || status === 409 ? 'transient' : 'rejected';
}

/** The innermost `message` of an error body. OpenRouter's says little, and has its host's own words as `raw`. */
function wordsOf(body: unknown): string | undefined {
  if (Array.isArray(body)) return wordsOf(body[0]);
  if (!isObject(body)) return typeof body === 'string' ? body : undefined;
  const raw = isObject(body.metadata) && body.metadata.raw;
  const own = wordsOf(body.error) ?? wordsOf(body.message);
  return raw ? `${own ?? ''} (${typeof raw === 'string' ? raw : JSON.stringify(raw)})` : own;
}

/**
 * A request that was turned away cost nothing, and 529 says just that. After any other server error, or a
 * timeout, the model may have run and been billed.
 */
function billAfter(status: number): Bill {
  return (status >= 500 && status !== 529) || status === 408 ? 'unknown' : 'nothing';
}

/** An error that a provider put in the body of a 200. `bill` is what the rest of the body says. */
export function failureInBody(
  error: unknown,
  bill: Bill,
  hasOutput: boolean,
): { fault: Fault; bill: Bill } {
  const details = JSON.stringify(error);
  const code = Number(isObject(error) ? (error.code ?? error.status) : NaN);
  const [, implied = SPENT_QUOTA.test(details) ? 402 : 500] =
    IMPLIED_STATUS.find(([type]) => type.test(details)) ?? [];
  const status = code >= 400 ? code : implied;
  const message = `An error came inside a 200: ${wordsOf(error) ?? details}`;
  return {
    fault: { kind: kindOf(status, details), message },
    bill: bill === 'unknown' && !hasOutput ? billAfter(status) : bill,
  };
}

export const MALFORMED: Fault = {
  kind: 'transient',
  message: 'The reply is not what this API returns.',
};

/** Both SDKs export these classes. Minifying mangles their names, so they are told apart by identity. */
interface SdkErrors {
  APIConnectionError: new (...args: never[]) => Error;
  APIConnectionTimeoutError: new (...args: never[]) => Error;
}

/** Node says why a connection failed, two causes down. A browser does not. */
function systemReason(fetchError: unknown): string {
  return fetchError instanceof Error && fetchError.cause instanceof Error
    ? ` (${fetchError.cause.message || String(Reflect.get(fetchError.cause, 'code'))})`
    : '';
}

export function failedAttempt(thrown: unknown, sdk: SdkErrors): { fault: Fault; bill: Bill } {
  const { status, error, headers, cause } = Object(thrown) as Record<string, unknown>;
  if (typeof status === 'number') {
    const kind = kindOf(status, JSON.stringify(error ?? '') + messageOf(thrown));
    const words = wordsOf(error) ?? messageOf(thrown).replace(/^\d+ /, '');
    const seconds = headers instanceof Headers ? Number(headers.get('retry-after')) : 0;
    const fault = { kind, message: `HTTP ${status}: ${words}`, retryAfterMs: seconds * 1000 || 0 };
    return { fault, bill: billAfter(status) };
  }
  const unbilled = (kind: Fault['kind'], message: string): { fault: Fault; bill: Bill } => ({
    fault: { kind, message },
    bill: 'unknown',
  });
  if (cause instanceof BrokenBody) return unbilled('transient', cause.message);
  if (thrown instanceof sdk.APIConnectionTimeoutError)
    return unbilled('transient', 'The call timed out.');
  if (thrown instanceof sdk.APIConnectionError)
    return unbilled('unreachable', `No answer came${systemReason(cause)}.`);
  return unbilled(
    'transient',
    thrown instanceof SyntaxError ? MALFORMED.message : messageOf(thrown),
  );
}

const NORMAL_ENDINGS = ['stop', 'length', 'tool_calls', 'end_turn', 'max_tokens', 'tool_use'];
const FAILED_ENDINGS = [
  'error',
  'abort',
  'insufficient_system_resource',
  'schema_enforcement_failed',
];

export function oddEnding(ending: string): Pick<Completion, 'hasOddEnding'> {
  return NORMAL_ENDINGS.includes(ending) ? {} : { hasOddEnding: true };
}

/** The set of endings is open, so an unknown one is trusted only if the reply's JSON looks whole. */
export function wasBrokenOff(ending: string, text: string): boolean {
  if (NORMAL_ENDINGS.includes(ending)) return false;
  return FAILED_ENDINGS.includes(ending) || text.split('{').length > text.split('}').length;
}

function isAtWindow(tokens: number): boolean {
  return tokens > 200 && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 8;
}

/** Whether a reply that ended for length had met the context window, and not its own cap. */
export function filledWindow({ maxOutputTokens }: Request, usage: Usage): boolean {
  return usage.output < maxOutputTokens - 8 && isAtWindow(promptTokens(usage) + usage.output);
}

/**
 * Whether a server counted too few tokens for the prompt that it was sent. Our prompts run to about
 * three characters a token. Context windows are powers of two, so a count beside one is suspect
 * sooner; other small counts are let be, as some servers leave cached tokens out. Chat
 * templates strip the reasoning from earlier turns, so that is not counted.
 */
export function wasShortened({ system, messages }: Request, usage: Usage): boolean {
  const tokens = promptTokens(usage);
  const kept = messages.map((one) =>
    one.role === 'assistant' ? { ...one, text: withoutThinking(one.text) } : one,
  );
  const charactersPerToken = textOfRequest({ system, messages: kept }).length / tokens;
  return isAtWindow(tokens) ? charactersPerToken > 4.5 : tokens > 1024 && charactersPerToken > 8;
}

function adviceOn({ kind, message }: Fault, endpoint: Endpoint, network: Network): string {
  const origin = originOf(endpoint);
  switch (kind) {
    case 'key':
      if (WORKSPACE.test(message))
        return "The key may be fine. Give its workspace's id, as Workspace or model.workspace.";
      return /CORS/i.test(message)
        ? 'The key may be fine: your organisation bars calls from a browser (CORS). Ask an admin to allow them.'
        : `Check that the key is whole, active and meant for ${origin}.`;
    case 'billing':
      return 'Add credit, or raise the limit at your provider. A daily quota comes back the next day.';
    case 'not-found':
      return 'Check the model id and the base URL, which for most servers ends in /v1.';
    case 'unreachable':
      return adviceOnUnreachable(endpoint, network);
    case 'shortened':
      return "Raise the server's context size (Ollama: num_ctx; llama.cpp: --ctx-size).";
    case 'window-full':
      return 'Choose smaller tasks, a shorter history or a model with a larger context window.';
    case 'rejected':
      return /responses/i.test(message) && !('api' in endpoint && endpoint.api === 'responses')
        ? 'Choose the Responses API (model.api).'
        : '';
    case 'capped':
    case 'capped-empty':
      return 'Raise the output cap, which reasoning counts against.';
    default:
      return '';
  }
}

/** What happened, and what to do about it. */
export function explainFault(fault: Fault, endpoint: Endpoint, network: Network): string {
  const happened = fault.message.slice(0, 500).replace(/[.\s]*$/, '.');
  return `${happened} ${adviceOn(fault, endpoint, network)}`.trim();
}
