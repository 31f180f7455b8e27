/** The counts that every study's summaries and reports carry. */
import { greatest, sum } from 'd3';
import type { EpisodeEvent } from '../core/schema/events';
import { isFault, isScored } from '../core/schema/outcome';
import { spendingOf } from '../core/schema/steps';
import { tally } from '../stats/describe';
import { kOfN } from '../stats/shares';
import { tokensOf, type CommonSummary, type EpisodeTotals } from './schema/episode';
import type { RunTotals, SuccessRate } from './schema/report';
import type { RunContent } from './schema/run';
import { isPriced } from './schema/spec';

export const wasScored = ({ outcome }: EpisodeTotals): boolean => isScored(outcome);
export const wasNotScored = ({ outcome }: EpisodeTotals): boolean =>
  outcome?.status === 'not-scored';

export function totalEpisode(events: readonly EpisodeEvent[]): EpisodeTotals {
  const calls = events.filter((event) => event.type === 'call');
  const replies = calls.flatMap((call) => call.reply ?? []);
  const { inputTokens, outputTokens, costUsd } = spendingOf(events);
  return {
    outcome: events.findLast((event) => event.type === 'end')?.outcome ?? null,
    steps: events.filter((event) => event.type === 'act').length,
    calls: {
      total: replies.length,
      capped: replies.filter((reply) => reply.capped).length,
      repaired: calls.filter((call) => call.reading === 'repaired').length,
      unreadable: calls.filter((call) => call.reading === 'unreadable').length,
      lost: calls.filter(
        ({ reading, name }, index) =>
          reading === 'unreadable' && calls[index + 1]?.name !== `${name}/again`,
      ).length,
      cut: calls.filter((call) => call.cut).length,
    },
    servedBy: [...new Set(replies.map(({ model, host }) => `${model} at ${host}`))],
    inputTokens,
    outputTokens,
    costUsd,
  };
}

export function totalRun(
  { spec, ledger, planned }: RunContent,
  episodes: EpisodeTotals[],
): RunTotals {
  const unscored = episodes.flatMap(({ outcome }) =>
    outcome?.status === 'not-scored' ? outcome : [],
  );
  const faults = Object.entries(tally(unscored.filter(isFault).map(({ detail }) => detail)));
  const lacksUsage = episodes.some(
    (episode) =>
      episode.calls.total > 0 && (ledger.spent.tokens === 0 || tokensOf(episode) === null),
  );
  // An imported log has no ledger, but may give the cost of each episode.
  const isLogged = spec === null && episodes.every(({ costUsd }) => costUsd !== null);
  const loggedUsd = (isLogged && sum(episodes, ({ costUsd }) => costUsd)) || null;
  return {
    planned,
    scored: episodes.filter(wasScored).length,
    notScored: unscored.length,
    notScoredBy: tally(unscored.map(({ cause }) => cause)),
    commonestFault: greatest(faults, ([, times]) => times)?.[0] ?? null,
    spentUsd: isPriced(spec) && !lacksUsage ? ledger.spent.usd : loggedUsd,
    spentTokens: lacksUsage ? null : ledger.spent.tokens,
  };
}

/** For each arm. Episodes of one `unit` are not independent, so the interval counts units. */
export function successBy<Summary extends CommonSummary>(
  { arms }: RunContent,
  episodes: Summary[],
  unit: (episode: Summary) => unknown,
): SuccessRate[] {
  return arms.map((_, arm) => {
    const scored = episodes.filter((episode) => episode.arm === arm && wasScored(episode));
    const successes = scored.filter(({ outcome }) => outcome?.status === 'success').length;
    return {
      ...kOfN(successes, scored.length, new Set(scored.map(unit)).size),
      meaning: 'episodes succeeded',
    };
  });
}
