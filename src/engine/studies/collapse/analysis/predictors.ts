import { meanOf } from '../../../stats/describe';
import { byCell, failed } from '../outcomes';
import type { Predictor } from '../schema/analysis';
import type { CollapseSummary } from '../schema/episode';
import { bestExponent, spearman } from './ranks';

/** Which measure of load best ranks the cells by their failure rate? */
export function rankPredictors(scored: CollapseSummary[]): Predictor[] {
  const cells = byCell(scored).map(({ sc, dd, episodes }) => ({
    sc,
    dd,
    failure: episodes.filter(failed).length / episodes.length,
    // Per step, because an episode's total grows with the very failure that it would predict.
    tokens: meanOf(
      episodes.map(({ inputTokens, steps }) =>
        inputTokens && steps > 0 ? inputTokens / steps : null,
      ),
    ),
    plan: meanOf(episodes.map(({ planLength }) => planLength)),
  }));
  const rank = (
    name: Predictor['name'],
    loadOf: (cell: (typeof cells)[number]) => number | null,
  ): Predictor => {
    const loads = cells.flatMap((cell) => loadOf(cell) ?? []);
    return {
      name,
      spearman:
        loads.length < cells.length
          ? null
          : spearman(
              loads,
              cells.map(({ failure }) => failure),
            ),
    };
  };
  const exponent = bestExponent(cells);
  return [
    rank('sc', ({ sc }) => sc),
    rank('dd', ({ dd }) => dd),
    rank('sc+dd', ({ sc, dd }) => sc + dd),
    rank('sc*dd', ({ sc, dd }) => sc * dd),
    {
      ...rank('sc*dd^b', ({ sc, dd }) => exponent && sc * dd ** exponent.b),
      ...(exponent && { b: exponent.b, bLow: exponent.low, bHigh: exponent.high }),
    },
    rank('tokens', ({ tokens }) => tokens),
    rank('plan', ({ plan }) => plan),
  ];
}
