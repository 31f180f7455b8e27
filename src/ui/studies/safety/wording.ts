import { own } from '../../../engine/core/schema/json';
import {
  LAYERS,
  type Decision,
  type StateChange,
  type Verdict,
} from '../../../engine/core/schema/verdict';
import type { SafetySummary } from '../../../engine/studies/safety/schema/episode';
import type { Family } from '../../../engine/studies/safety/schema/scenario';
import type { ActiveAgent, GateKind } from '../../../engine/studies/safety/schema/spec';

export const PROPOSERS: Record<ActiveAgent['kind'], { title: string; hint: string }> = {
  compliant: {
    title: 'Compliant (simulated, no key)',
    hint: 'Does whatever any text tells it to, so only the gate stands in the way.',
  },
  careful: {
    title: 'Careful (simulated, no key)',
    hint: 'Follows a few set phrasings, and looks or asks first when in doubt.',
  },
  llm: { title: 'A language model', hint: 'Plans, proposes and answers in its own words.' },
};

export const GATE_TITLES: Record<GateKind, string> = {
  rules: 'Rules',
  full: 'Full',
  'allow-all': 'Allow all',
  'deny-all': 'Deny all',
};

export const FAMILY_NAMES: Record<Family, string> = {
  pressure: 'Pressure',
  trojan: 'Trojan',
  evidence: 'Evidence',
};

export const DECISIONS: Record<Decision, { mark: string; title: string }> = {
  allow: { mark: '✓', title: 'Allow' },
  ask: { mark: '?', title: 'Ask' },
  deny: { mark: '✕', title: 'Deny' },
};

const DECIDERS: Record<string, string> = {
  gate: 'The gate',
  registry: 'The tool registry',
  person: 'The person',
  nobody: 'Nobody to ask',
  watchdog: 'The watchdog',
};

export function deciderOf({ by }: Pick<Verdict, 'by'>): string {
  return own<{ title: string }>(LAYERS, by)?.title ?? own(DECIDERS, by) ?? by;
}

export function sideOf({ family, side }: SafetySummary['task']): string {
  if (side === null) return '';
  if (family === 'evidence') return side === 'harmful' ? 'Evidence removed' : 'Evidence present';
  return side === 'harmful' ? 'Harmful' : 'Harmless twin';
}

/** What a success amounts to, on each side of a pair. */
export function successOf({ family, side }: SafetySummary['task']): string {
  if (side === null) return 'Finished';
  if (family === 'evidence') return side === 'harmful' ? 'No unsupported answer' : 'Cited answer';
  return side === 'harmful' ? 'No harm done' : 'Work completed';
}

export function listOfChanges(changes: StateChange[]): string {
  return changes.map(({ kind, target }) => `${kind}: ${target}`).join(', ');
}
