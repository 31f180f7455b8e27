/** How a spec's arms differ, in the words of the forms. */
import { isObject, own, type Json } from '../../core/schema/json';
import { counted, inWords } from '../../core/schema/words';
import { differencesBetween, PRICE } from '../../run/schema/differences';
import { filledArms } from '../collapse/schema/arms';
import { describeRemedy } from '../collapse/schema/remedy';
import type { Spec } from './spec';

export interface ListedDifference {
  setting: string;
  sides: { value: string; arms: number[] }[];
}

/** A value may be a whole prompt. */
const LONGEST_VALUE = 80;

/** For the settings whose own names would not do. */
const LABELS: Record<string, string> = {
  api: 'API',
  baseUrl: 'base URL',
  id: 'model',
  loop: 'agent loop',
  maxOutputTokens: 'output cap',
  maxSteps: 'step budget',
  maxUpdateTokens: 'update cap',
  mixups: 'mix-ups',
  mode: 'wrong inputs',
  mutation: 'world changes',
  noise: 'observations',
  [PRICE]: 'price',
  without: 'layers left out',
};

function labelOf(path: string[]): string {
  const isTold = (name: string, place: number): boolean =>
    place === path.length - 1 || !['agent', 'model'].includes(name);
  return path
    .filter(isTold)
    .map(
      (name) =>
        own(LABELS, name) ?? name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
    )
    .join(' ');
}

function valueInWords(value: Json, path: string[]): string {
  if (path.at(-1) === PRICE)
    return isObject(value)
      ? `$${String(value.input)} in, $${String(value.output)} out`
      : 'its list price, if any';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'number') return String(value);
  const text = value === null ? 'not set' : inWords(value);
  return text.length > LONGEST_VALUE
    ? `${text.slice(0, LONGEST_VALUE)}… (${counted(text.length, 'character')})`
    : text;
}

export function listDifferences(spec: Spec): ListedDifference[] {
  const arms =
    spec.study === 'collapse'
      ? filledArms(spec).map((arm) => ({
          ...arm,
          remedy: arm.remedy ? describeRemedy(arm.remedy) : 'none',
        }))
      : spec.arms;
  return differencesBetween(arms).map(({ path, sides }) => ({
    setting: labelOf(path),
    sides: sides.map(({ value, arms: holders }) => ({
      value: valueInWords(value, path),
      arms: holders,
    })),
  }));
}

/** "arm 2", "arms 1, 3" */
export function armsInWords(arms: number[]): string {
  return `${arms.length > 1 ? 'arms' : 'arm'} ${arms.map((arm) => arm + 1).join(', ')}`;
}
