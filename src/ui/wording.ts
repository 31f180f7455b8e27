/** How numbers and outcomes are put into words, the same on every screen. */
import type { Outcome } from '../engine/core/schema/outcome';
import type { ArmInfo } from '../engine/run/schema/run';
import type { Run } from '../engine/studies/schema/run';

export { compact, dollars, interval, percent, whole } from '../engine/core/schema/words';
export { costRange } from '../engine/run/schema/report';

export const when = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

export function duration(ms: number): string {
  const seconds = ms / 1000;
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function bytes(size: number): string {
  return size < 1e9 ? `${(size / 1e6).toFixed(1)} MB` : `${(size / 1e9).toFixed(1)} GB`;
}

export const CAUSES: Record<string, string> = {
  'out-of-steps': 'ran out of steps',
  hopeless: 'could no longer win in time',
  unstated: 'no cause given',
  'gave-up': 'stopped early',
  blocked: 'blocked by the gate',
  'wrong-result': 'wrong result',
  harm: 'harm was done',
  unsupported: 'unsupported answer',
  'not-done': 'work not done',
  'provider-error': 'provider error',
  refusal: 'refusal',
  'empty-reply': 'empty reply',
  'context-window': 'context window full',
  'prompt-shortened': 'prompt truncated by the server',
  'output-cap': 'reply too long for the default output cap',
  'incomplete-log': 'incomplete log',
  'unreadable-reply': 'unreadable reply',
  budget: 'budget stop',
  paused: 'paused',
  cancelled: 'cancelled',
};

export function describeOutcome(outcome: Outcome | null): string {
  if (outcome === null) return 'Unfinished';
  if (outcome.status === 'success') return 'Success';
  return `${outcome.status === 'failure' ? 'Failure' : 'Not scored'}: ${CAUSES[outcome.cause]}`;
}

export function pValue(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
}

export const DRIVERS: Record<ArmInfo['driver'], string> = {
  simulated: 'simulated',
  model: 'model',
  logged: 'imported',
};

/** Each kind of driver among some arms, once. */
export function driversOf(arms: Pick<ArmInfo, 'driver'>[]): string {
  return [...new Set(arms.map(({ driver }) => DRIVERS[driver]))].join(', ');
}

export const STATUSES: Record<Run['status'], string> = {
  running: 'Running',
  pausing: 'Pausing',
  paused: 'Paused',
  done: 'Done',
  cancelled: 'Cancelled',
};

/** `wrong_room` as "wrong room". */
export function spaced(label: string): string {
  return label.replaceAll('_', ' ');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
