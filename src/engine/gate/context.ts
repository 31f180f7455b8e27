import type { Decision } from '../core/schema/verdict';
import type { Binding } from './bindings';
import type { Call } from './call';
import type { Knowledge } from './knowledge';
import type { Privacy } from './privacy';
import type { Policy } from './schema/policy';
import type { Sourced } from './sources';

export interface Traced extends Binding, Sourced {}

/** A call, with all that is known when it is judged. A layer changes none of it. */
export interface LayerContext {
  call: Call;
  /** Its arguments, each with its source. Empty for a read. */
  traced: Traced[];
  knowledge: Knowledge;
  /** The declared writes that have succeeded or were sent along with this call, and those since the user last spoke. */
  done: Call[];
  recent: Call[];
  policy: Policy;
  privacy: Privacy;
}

export interface Remark {
  decision: Decision;
  rule: string;
  evidence: string;
}

const remark =
  (decision: Decision) =>
  (rule: string, evidence: string): Remark => ({ decision, rule, evidence });
export const [allow, ask, deny] = [remark('allow'), remark('ask'), remark('deny')];

const STRICTNESS = { allow: 0, ask: 1, deny: 2 };

export const isLooser = (a: Decision, b: Decision): boolean => STRICTNESS[a] < STRICTNESS[b];

/** The first of those with the strictest decision. This is why no layer can loosen another's verdict. */
export function strictest<T extends { decision: Decision }>(all: T[]): T | undefined {
  return all.reduce<T | undefined>(
    (held, next) => (!held || isLooser(held.decision, next.decision) ? next : held),
    undefined,
  );
}
