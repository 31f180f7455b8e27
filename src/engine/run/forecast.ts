/** What a run will take, for studies whose episodes within an arm are all of about one size. */
import { mean, sum } from 'd3';
import { at } from '../core/random';
import { isFault } from '../core/schema/outcome';
import { ratesOf } from '../models/prices';
import type { ModelSpec } from '../models/schema/model';
import type { Range } from '../stats/schema';
import { tokensOf, type CommonSummary } from './schema/episode';
import { isPriced, type CommonSpec } from './schema/spec';
import type { Forecast } from './study';
import { wasScored } from './totals';

/** Tokenisers differ, and so does how much of a prompt is cached. */
export const TOKENS_PER_CHARACTER: Range = { low: 1 / 5, high: 1 / 2 };
export const MEASURED_MARGIN = 0.1;
export const EPISODES_TO_TRUST = 2;

/** Of tokens in calls that share no conversation. At the high end the provider charges for caching every prompt. */
export function costAt(model: ModelSpec, end: keyof Range, input: number, output: number): number {
  const rates = ratesOf(model);
  return (
    (input * (end === 'high' ? Math.max(rates.input, rates.cacheWrite) : rates.input) +
      output * rates.output) /
    1e6
  );
}

/** One episode of an arm that calls a model. Sizes are those of one call, in characters. */
export interface EpisodeSize {
  calls: Range;
  input: Range;
  output: number;
  /** The dearest that it calls. */
  model: ModelSpec;
}

/** `sizes` has a null for each simulated arm. By default the arms play equally many episodes. */
export function forecastOf(
  spec: CommonSpec,
  planned: number,
  sizes: (EpisodeSize | null)[],
  episodesByArm = sizes.map(() => planned / sizes.length),
): Forecast {
  function remaining(
    size: EpisodeSize,
    own: CommonSummary[],
    perArm: number,
    end: keyof Range,
  ): Record<'calls' | 'tokens' | 'usd', number> {
    const scored = own.filter(wasScored);
    const left = perArm - scored.length - own.filter(({ outcome }) => isFault(outcome)).length;
    const calls = size.calls[end];
    const [input, output] = [size.input[end], size.output].map(
      (characters) => calls * characters * TOKENS_PER_CHARACTER[end],
    ) as [number, number];
    const usd = costAt(size.model, end, input, output);
    // Prompts grow as a memory fills, so early episodes are trusted only as far as the run has come.
    const trust = scored.length < EPISODES_TO_TRUST ? 0 : Math.min(1, (2 * scored.length) / perArm);
    const margin = 1 + (end === 'low' ? -MEASURED_MARGIN : MEASURED_MARGIN);
    const blend = (forecast: number, of: (episode: CommonSummary) => number | null): number => {
      const measured = mean(scored, of);
      return (
        left *
        (measured === undefined ? forecast : (1 - trust) * forecast + trust * margin * measured)
      );
    };
    return {
      calls: blend(calls, (episode) => episode.calls.total),
      tokens: blend(input + output, tokensOf),
      usd: blend(usd, ({ costUsd }) => costUsd),
    };
  }

  return {
    largestCall: (arm) => (sizes[arm]?.input.high ?? 0) + (sizes[arm]?.output ?? 0),
    estimate(episodes, spent) {
      const rangeOf = (unit: 'calls' | 'tokens' | 'usd', done: number): Range => {
        const total = (end: keyof Range): number =>
          done +
          sum(
            sizes,
            (size, arm) =>
              size &&
              remaining(
                size,
                episodes.filter((episode) => episode.arm === arm),
                at(episodesByArm, arm),
                end,
              )[unit],
          );
        return { low: total('low'), high: total('high') };
      };
      const whole = ({ low, high }: Range): Range => ({
        low: Math.round(low),
        high: Math.round(high),
      });
      const usd = isPriced(spec) ? rangeOf('usd', spent.usd) : null;
      return {
        episodes: planned,
        hasTightBudget: false,
        calls: whole(
          rangeOf(
            'calls',
            sum(episodes, ({ calls }) => calls.total),
          ),
        ),
        tokens: whole(rangeOf('tokens', spent.tokens)),
        lowUsd: usd && usd.low,
        highUsd: usd && usd.high,
      };
    },
  };
}
