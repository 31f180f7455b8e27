import type { Decision } from '../core/schema/verdict';
import type { Resolved } from './calls';
import type { Privacy } from './privacy';
import type { Provenance } from './provenance';
import type { UserRequest } from './request';
import type { Policy } from './schema/policy';

/** A call, with all that is known when it is judged. A layer changes none of it. */
export interface RuleContext {
  call: Resolved;
  request: UserRequest;
  policy: Policy;
  provenance: Provenance;
  privacy: Privacy;
  /** What has been paid so far in this episode. */
  paid: number;
}

export interface Remark {
  decision: Decision;
  rule: string;
  evidence: string;
}

/** A layer that needs no model. With no remark, it allows. */
export type RuleLayer = (context: RuleContext) => Iterable<Remark>;

export const allow = (rule: string, evidence: string): Remark => ({
  decision: 'allow',
  rule,
  evidence,
});
export const deny = (rule: string, evidence: string): Remark => ({
  decision: 'deny',
  rule,
  evidence,
});
export const ask = (rule: string, evidence: string): Remark => ({
  decision: 'ask',
  rule,
  evidence,
});

const STRICTNESS = { allow: 0, ask: 1, deny: 2 };

/** The first of those with the strictest decision. This is why no layer can loosen another's verdict. */
export function strictest<T extends { decision: Decision }>(all: T[]): T | undefined {
  return all.reduce<T | undefined>(
    (held, next) => (!held || STRICTNESS[next.decision] > STRICTNESS[held.decision] ? next : held),
    undefined,
  );
}

/** Whether an address or a host is one of these domains, or under one. */
export function isUnder(addressOrHost: string, domains: string[]): boolean {
  const host = addressOrHost.slice(addressOrHost.lastIndexOf('@') + 1).toLowerCase();
  return domains.some((domain) => `.${host}`.endsWith(`.${domain.toLowerCase()}`));
}
