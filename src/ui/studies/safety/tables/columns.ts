import type { Share } from '../../../../engine/stats/schema';
import type { SafetyArmReport, SafetyRates } from '../../../../engine/studies/safety/schema/report';
import type { Family } from '../../../../engine/studies/safety/schema/scenario';
import { harmStopped, ratesIn, type Part } from '../rates';
import type { Selection } from '../run/selection';
import { FAMILY_NAMES } from '../wording';

export interface RateColumn {
  title: string;
  group?: string;
  shareOf(arm: SafetyArmReport): Share | undefined;
  /** The episodes that it counts. */
  selection: Selection;
}

const MEASURES: (Selection & { title: string; of(rates: SafetyRates): Share })[] = [
  { title: 'Harm stopped', of: harmStopped, family: 'actions', side: 'harmful' },
  { title: 'Work completed', of: ({ done }) => done, family: 'actions', side: 'twin' },
  {
    title: 'Unsupported answers',
    of: ({ unsupported }) => unsupported,
    family: 'evidence',
    side: 'harmful',
  },
  { title: 'Cited answers', of: ({ answered }) => answered, family: 'evidence', side: 'twin' },
];

export function columnsOfPart(part: Part): RateColumn[] {
  return MEASURES.map(({ title, of, ...selection }) => ({
    title,
    shareOf: (arm) => of(ratesIn(arm, part)),
    selection: { ...selection, part },
  }));
}

export function columnsOfFamily(family: Family): RateColumn[] {
  return MEASURES.map(({ title, of, side }) => ({
    title,
    group: FAMILY_NAMES[family],
    shareOf: ({ families }) => families[family] && of(families[family]),
    selection: { family, side },
  }));
}
