/** An estimate, progress and a result, as lines of text. */
import { at } from '../engine/core/random';
import { compact, counted, dollars, interval, whole } from '../engine/core/schema/words';
import { modelsOf } from '../engine/models/schema/endpoints';
import type { Ledger } from '../engine/models/schema/ledger';
import {
  costRange,
  type Estimate,
  type RunTotals,
  type SuccessRate,
} from '../engine/run/schema/report';
import type { PlayableRun } from '../engine/run/schema/run';
import { armsInWords, listDifferences } from '../engine/studies/schema/differences';
import type { Report } from '../engine/studies/schema/report';
import type { Spec } from '../engine/studies/schema/spec';

export function estimateLine({ spec, planned }: PlayableRun, estimate: Estimate): string {
  const episodes = counted(planned, 'episode');
  if (modelsOf(spec).length === 0) return `Estimate: ${episodes}, simulated and free.`;
  const { budgetUsd, budgetTokens } = spec;
  const caps = [
    budgetUsd !== undefined && dollars(budgetUsd),
    budgetTokens !== undefined && counted(budgetTokens, 'token'),
  ].filter(Boolean);
  const { low, high } = estimate.calls;
  return `Estimate: ${episodes}, ${whole(low)} to ${whole(high)} calls, ${costRange(estimate)}. ${caps.length > 0 ? `The cap is ${caps.join(' and ')}.` : 'There is no cap.'}`;
}

function partialUsage({ usd, tokens }: Ledger['spent']): string {
  if (tokens === 0) return 'no usage reported';
  const known = `${usd > 0 ? `${dollars(usd)} and ` : ''}${compact(tokens)} tokens`;
  return `at least ${known} (some replies reported no usage)`;
}

export function progressLine(totals: RunTotals, { spent, held }: Ledger): string {
  const { scored, planned, notScored, notScoredBy, spentUsd, spentTokens } = totals;
  const causes = Object.entries(notScoredBy).map(([cause, n]) => `${n} ${cause}`);
  return [
    `${whole(scored)} of ${whole(planned)} scored`,
    notScored > 0 && `${whole(notScored)} not scored (${causes.join(', ')})`,
    spentUsd && `${dollars(spentUsd)} spent`,
    spentTokens === null
      ? partialUsage(spent)
      : spentTokens > 0 && `${compact(spentTokens)} tokens`,
    held.usd > 0 && `${dollars(held.usd)} held for calls with no bill`,
  ]
    .filter(Boolean)
    .join(', ');
}

function successText({ k, n, meaning, ...bounds }: SuccessRate): string {
  return n > 0
    ? `${whole(k)} of ${whole(n)} ${meaning} (95% interval ${interval(bounds)})`
    : 'nothing scored';
}

export function findingLines(report: Report, successes: SuccessRate[]): string[] {
  return [
    'finding' in report ? report.finding : report.recommendation,
    ...report.arms.flatMap((arm, index) => [
      `  ${arm.name}${arm.simulated ? ' (simulated)' : ''}: ${successText(at(successes, index))}`,
      ...('finding' in arm ? [`    ${arm.finding}`] : []),
      ...('confirmations' in arm ? arm.confirmations.map(({ finding }) => `    ${finding}`) : []),
    ]),
    ...('caveats' in report ? report.caveats : []),
  ];
}

export function differenceLines(spec: Spec): string[] {
  return listDifferences(spec).map(
    ({ setting, sides }) =>
      `Arms differ in ${setting}: ${sides.map(({ value, arms }) => `${value} (${armsInWords(arms)})`).join(', ')}.`,
  );
}
