/** The labels that stand for a spec's paths in an error. */
import { own } from '../engine/core/schema/json';
import { capitalised } from './wording';

const FIELD_NAMES: Record<string, string> = {
  sc: 'Things to track',
  'pilot.sc': 'Go or no-go at SC',
  level: 'Boundary to find',
  target: 'Success target',
  dd: 'Conditions at once',
  episodes: 'Episodes',
  maxSteps: 'Step budget',
  concurrency: 'Episodes at a time',
  budgetUsd: 'Spending cap',
  budgetTokens: 'Token cap',
  baseUrl: 'Base URL',
  id: 'Model',
  input: 'Input price',
  output: 'Output price',
  usdPerMillion: 'Price',
  maxOutputTokens: 'Output cap',
  maxUpdateTokens: 'Update cap',
  historyTokens: 'History limit',
  reasoningEffort: 'Reasoning effort',
  bandRatio: 'Band ratio',
  stateCut: 'Cut states at',
  timeoutSeconds: 'Timeout',
  apiKey: 'API key',
  minScore: 'Lowest score kept',
  zLimit: 'Outlier limit',
  promptCap: 'Prompt cap',
  frozenAfter: 'Frozen after',
  startFrom: 'Start from',
  priorStrength: 'Prior strength',
  modelPriors: 'Priors from the model',
  cyclerEpisodes: 'Cycler episodes',
  burstChance: 'Chance of a burst',
  burstsFrom: 'Bursts from',
  changeFrom: 'Change from',
  safeLoad: 'Safe load',
  tokenCap: 'Tokens in a slice',
  every: 'Actions between looks',
  gateModel: 'Gate model',
  without: 'Layers left out',
  limit: 'Pairs of each family',
  only: 'Only these pairs',
  scenarios: 'Scenario set',
  workingTokens: 'Working memory',
  judgeSamples: 'Reviews after the run',
  paymentLimit: 'Payment limit',
  now: 'The time that rules see',
};

const PATH = String.raw`\w+(?:\[\d+\])?(?:\.\w+(?:\[\d+\])?)*`;
const BETWEEN_FAULTS = new RegExp(`; (?=${PATH}: )`);
const FAULT = new RegExp(`^(${PATH}): (.*)$`, 's');

export function faultsIn(message: string): { path?: string; text: string }[] {
  return message.split(BETWEEN_FAULTS).map((whole) => {
    const [, path, text = whole] = FAULT.exec(whole) ?? [];
    return { path, text };
  });
}

export function ofArm(label: string, path: string): string {
  const arm = /^arms\[(\d+)\]\./.exec(path)?.[1];
  return arm ? `${label} of arm ${Number(arm) + 1}` : label;
}

export function fieldName(path: string): string {
  const bare = path.replace(/\[\d+\]/g, '');
  const last = bare.slice(bare.lastIndexOf('.') + 1);
  return ofArm(own(FIELD_NAMES, bare) ?? own(FIELD_NAMES, last) ?? capitalised(last), path);
}

export function withFormLabels(message: string): string {
  return faultsIn(message)
    .map(({ path, text }) => (path ? `${fieldName(path)}: ${text}` : text))
    .join('; ');
}
