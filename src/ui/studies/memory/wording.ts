import type { Baselines } from '../../../engine/core/schema/grade';
import type { Parameter } from '../../../engine/playbook/schema/parameters';
import type { MemoryKind, ScienceAgent } from '../../../engine/studies/memory/schema/arm';
import { capitalised } from '../../wording';

export const AGENTS: Record<ScienceAgent['kind'], { title: string; hint: string }> = {
  'simple-world-model': {
    title: 'SimpleWorldModel',
    hint: 'Exact Bayesian beliefs, with priors from its memory.',
  },
  actor: { title: 'ACTOR', hint: 'Exact Bayesian beliefs, begun afresh in each episode.' },
  ace: { title: 'ACE', hint: 'A model that writes its own playbook, and holds no numbers.' },
  observer: { title: 'Observer', hint: 'Answers without experimenting.' },
  oracle: { title: 'Oracle (simulated control)', hint: 'Sees the truth, and must win.' },
  idle: { title: 'Idle (simulated control)', hint: 'Gives fixed answers, and must lose.' },
};

export const MEMORIES: Record<MemoryKind, { title: string; hint: string }> = {
  none: { title: 'None', hint: 'Nothing passes from one episode to the next.' },
  consolidation: {
    title: 'Consolidation',
    hint: 'Averages what it accepts, and rejects low scores and outliers.',
  },
  playbook: {
    title: 'Playbook',
    hint: 'Keeps every observation, with its context and its reliability.',
  },
  hierarchical: { title: 'Hierarchical', hint: 'A Bayesian model of all episodes, by context.' },
  ace: { title: 'ACE playbook', hint: 'Advice that a reflector and a curator keep up.' },
};

export function decimal(value: number | null | undefined, digits = 2): string {
  if (value === null || value === undefined) return '–';
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
}

export function amount(value: number, { unit }: Pick<Parameter, 'unit'>): string {
  return `${decimal(value)} ${unit}`.trim();
}

/** With its unit, for an axis or a column. */
export function parameterTitle({ title, unit }: Parameter): string {
  return capitalised(unit ? `${title}, ${unit}` : title);
}

export const BASELINES: Record<keyof Baselines, string> = {
  constant: 'constant',
  prior: 'prior only',
  oracle: 'oracle',
};

export function baselinesText(baselines: Baselines): string {
  const { constant, prior, oracle } = baselines;
  return `constant ${decimal(constant)}, prior only ${decimal(prior)}, oracle ${decimal(oracle)}`;
}
