/** One record of a world-model playbook's `observations`, to and from an entry. */
import {
  isUnobserved,
  tierOf,
  TIERS,
  type Entry,
  type EntryOrigin,
  type Estimates,
} from '../../core/schema/entry';
import { isObject, type JsonObject } from '../../core/schema/json';
import { inWords } from '../../core/schema/words';
import { share, z } from '../../core/schema/zod';
import { beliefValues, fieldOf, isSynthetic, keywordOf } from './beliefs';

export const observation = z.object({
  episode_id: z.string().min(1).max(280),
  score: share.nullish(),
  reliability: z.string().nullish(),
  reason: z.string().nullish(),
  /** Only Faultline writes it, for a text that the other fields do not give. */
  content: z.string().optional(),
});

/**
 * An agent's beliefs count the readings behind them. Round figures without a count, such as a rate
 * of 2.5 with an sd of 0.1, were put in by other means: from a runner log's ground truth if they
 * carry its Unix time, and otherwise by hand.
 */
function originOf(record: JsonObject): EntryOrigin {
  if (isSynthetic(record)) return 'synthetic';
  if (fieldOf(record.metadata, 'backfilled') || fieldOf(record.context, 'true_layout'))
    return 'back-filled';
  const beliefs = isObject(record.beliefs) ? Object.values(record.beliefs) : [];
  if (beliefs.some((belief) => fieldOf(belief, 'observation_count'))) return 'measured';
  const figures = beliefs.map((belief) => fieldOf(belief, 'value'));
  const areRound = figures.every(
    (figure) => typeof figure === 'number' && Number(figure.toFixed(2)) === figure,
  );
  if (figures.length < 2 || !areRound) return 'imported';
  return typeof record.timestamp === 'number' ? 'back-filled' : 'constructed';
}

/**
 * Its one heating rate is a parameter here only if the stove stayed at one power. Its other worlds
 * give none: the wiring is drawn anew each episode, and the reaction odds start as the answer key.
 */
function estimatesOf(beliefs: JsonObject, power: string | undefined): Estimates | undefined {
  const { heating_rate_mean: mean, heating_rate_std: sd } = beliefs;
  const isRate = typeof mean === 'number' && typeof sd === 'number' && sd > 0;
  return isRate && (power === 'low' || power === 'high') ? { [power]: { mean, sd } } : undefined;
}

export function readObservation(record: JsonObject, fields: z.infer<typeof observation>): Entry {
  const { episode_id: name, score, reliability, reason, content } = fields;
  const beliefs = beliefValues(record.beliefs);
  const power = keywordOf(fieldOf(record.context, 'power_setting'))?.toLowerCase();
  const tier = TIERS.find(
    (candidate) => keywordOf(reliability)?.replace('SYNTHETIC_', '') === candidate,
  );
  const origin = originOf(record);
  const where = power ? ` at ${power} power` : '';
  return {
    id: name,
    section: 'observations',
    text: content ?? `Beliefs${where}: ${inWords(beliefs) || 'none recorded'}.`,
    origin,
    helpful: 0,
    harmful: 0,
    context: power && `${power} power`,
    estimates: isUnobserved(origin) ? undefined : estimatesOf(beliefs, power),
    claimed: tier && { tier, reason: reason ?? '' },
    score: score ?? undefined,
    from: { name },
  };
}

/** For an entry that was made elsewhere. */
export function newObservation(entry: Entry): JsonObject {
  const { estimates = {}, reliability, claimed, origin, score } = entry;
  const power = estimates.high ? 'high' : 'low';
  const { [power]: rate, inverted, sticks } = estimates;
  const tier = reliability ? tierOf(reliability.value) : (claimed?.tier ?? 'LOW');
  return {
    episode_id: entry.id.slice(0, 280),
    ...(score !== undefined && { score }),
    beliefs: {
      ...(rate && {
        heating_rate_mean: { value: rate.mean },
        heating_rate_std: { value: rate.sd },
      }),
      ...(inverted && {
        wiring_probs: { value: { layout_A: 1 - inverted.mean, layout_B: inverted.mean } },
      }),
      ...(sticks && { failure_prob: { value: sticks.mean } }),
    },
    context: rate
      ? { power_setting: entry.context?.startsWith('mixed') ? 'MIXED' : power.toUpperCase() }
      : {},
    reliability: origin === 'synthetic' ? `SYNTHETIC_${tier}` : tier,
    reason: (reliability ?? claimed)?.reason ?? 'Its reliability was never judged',
    metadata: { patterns: [], failures: [], ...(origin === 'back-filled' && { backfilled: true }) },
    content: entry.text,
  };
}
