/** Which models a spec calls, and where. */
import type { Endpoint, ModelSpec } from './model';
import { PROVIDERS, type ProviderInfo } from './providers';

/** What a preset names until the user picks a model. */
export const EXAMPLE_MODEL = { provider: 'openai', id: 'gpt-6-luna' } as const;

export function originOf({ baseUrl }: Pick<Endpoint, 'baseUrl'>): string {
  return new URL(baseUrl).origin;
}

export interface WithAgents {
  arms: { agent: { kind: string; model?: ModelSpec }; gateModel?: ModelSpec }[];
}

export function modelsOf({ arms }: WithAgents): ModelSpec[] {
  return arms.flatMap(({ agent, gateModel }) => [agent.model ?? [], gateModel ?? []].flat());
}

export function originsOf(arms: WithAgents): string[] {
  return [...new Set(modelsOf(arms).map(originOf))];
}

/** A browser keeps this many requests open to an HTTP/1.1 server, and queues the rest unseen. */
export const BROWSER_CONNECTIONS = 6;

/** Whether that limit applies. Browsers speak HTTP/2 only over TLS, and the hosted providers all do. */
export function isLimitedInBrowser(origin: string): 'surely' | 'perhaps' | 'no' {
  if (origin.startsWith('http:')) return 'surely';
  return hostedProviderAt(origin) ? 'no' : 'perhaps';
}

/** The provider whose own origin this is, if any. */
export function hostedProviderAt(origin: string): ProviderInfo | undefined {
  return Object.values(PROVIDERS).find(
    ({ hosted, baseUrl }) => hosted && baseUrl && originOf({ baseUrl }) === origin,
  );
}
