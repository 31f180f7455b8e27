import { originOf, type Endpoint, type ModelSpec, type Request } from '../schema/model';
import { PROVIDERS } from '../schema/providers';
import { wasShortened } from './faults';
import type { Attempt, Fault, Network, Provider } from './provider';
import { transportTo } from './transport';

const SDKS = { openai: () => import('./openai'), anthropic: () => import('./anthropic') };

/** Shorter keys are placeholders such as "none", and would match ordinary words. */
const SHORTEST_SECRET = 8;

/** What is wrong with a reply that arrived whole. */
function hiddenFault(attempt: Attempt, request: Request): Fault | undefined {
  if ('fault' in attempt) return undefined;
  const { bill, completion } = attempt;
  if (typeof bill === 'object' && wasShortened(request, bill.usage)) {
    const sent = (request.system.length + request.user.length).toLocaleString('en');
    const message = `The server counted too few tokens for a prompt of ${sent} characters, so it truncated the prompt.`;
    return { kind: 'shortened', message };
  }
  if (completion.text.trim() !== '') return undefined;
  return completion.capped
    ? { kind: 'capped-empty', message: 'The output cap was used up before any reply.' }
    : { kind: 'empty', message: 'The reply was empty.' };
}

/** Loads the endpoint's SDK. Whatever comes back is cleared of the key, which servers may echo. */
export async function connect(
  endpoint: Endpoint,
  key: string,
  network: Network,
): Promise<Provider> {
  const sdk = await SDKS[PROVIDERS[endpoint.provider].sdk]();
  const transport = transportTo(originOf(endpoint), key !== '', network);
  const provider = sdk.connect(endpoint, key || 'placeholder', transport);

  const redacted = <T>(result: T): T => {
    if (key.length < SHORTEST_SECRET) return result;
    const hide = (_name: string, value: unknown): unknown =>
      typeof value === 'string' ? value.replaceAll(key, '[key]') : value;
    return JSON.parse(JSON.stringify(result, hide)) as T;
  };
  return {
    async complete(model: ModelSpec, request: Request, signal: AbortSignal) {
      const attempt = redacted(await provider.complete(model, request, signal));
      const fault = hiddenFault(attempt, request);
      return fault ? { bill: attempt.bill, fault } : attempt;
    },
    listModels: async () => redacted(await provider.listModels()),
  };
}
