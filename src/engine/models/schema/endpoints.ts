/** Which models a spec calls, and where. */
import type { Endpoint, ModelSpec } from './model';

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
