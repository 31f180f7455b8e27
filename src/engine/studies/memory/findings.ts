/** The memory study's results in sentences. */
import { greatest, groups, least } from 'd3';
import type { MemoryArmReport, MemoryComparison } from '../../schema/memory/report';
import { guessText, parameterOf, type ScienceId } from '../../schema/memory/science';
import type { Average, Share } from '../../schema/report';
import { counted } from '../../schema/words';

type Figures = Omit<MemoryArmReport, 'finding'>;

const SIGNIFICANT = 0.05;

function averageText({ mean, low, high }: Average): string {
  return (
    mean.toFixed(2) +
    (low === null || high === null ? '' : ` (${low.toFixed(2)} to ${high.toFixed(2)})`)
  );
}

const wrongText = ({ k, n }: Share): string => `wrong in ${k} of ${counted(n, 'sequence')}`;

export function armFinding(arm: Figures, world: ScienceId | undefined): string {
  const { wrong, score, baselines, held, driver } = arm;
  if (!world || arm.scored === 0) return 'No episode has been scored yet.';
  if (driver === 'logged') {
    const target = parameterOf(world);
    return held
      ? `From ${counted(arm.scored, 'recorded episode')}, the hierarchical memory puts the ${target.title} at ${guessText(held, target)}.`
      : `These episodes show nothing of the ${target.title}.`;
  }
  const parts = [
    wrong.n > 0 && `ends ${wrongText(wrong)}`,
    score &&
      baselines &&
      `scores ${averageText(score)}, where the prior alone scores ${baselines.prior.toFixed(2)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `It ${parts.join(', and ')}.` : 'No sequence has been judged yet.';
}

export function comparisonFinding(
  { score, wrong }: Omit<MemoryComparison, 'finding'>,
  name: string,
  other: string,
): string {
  if (wrong && wrong.p < SIGNIFICANT) {
    const side = wrong.onlyArm > wrong.onlyAgainst ? 'more' : 'less';
    return `"${name}" ends wrong ${side} often than "${other}": of ${counted(wrong.n, 'shared sequence')}, it alone was wrong in ${wrong.onlyArm} and the other alone in ${wrong.onlyAgainst}.`;
  }
  if (score && ((score.low ?? 0) > 0 || (score.high ?? 0) < 0)) {
    return `"${name}" scores ${score.mean > 0 ? 'above' : 'below'} "${other}": the difference is ${averageText(score)}.`;
  }
  return `Cannot tell "${name}" from "${other}" yet, on ${counted(wrong?.n ?? score?.n ?? 0, 'shared sequence')}.`;
}

/** The sharpest contrast in how often memories end wrong, where the intervals bear one out. */
function contrastOf(arms: Figures[]): string | undefined {
  const judged = arms.filter(({ wrong }) => wrong.n > 0);
  const rateOf = ({ wrong }: Figures): number => wrong.k / wrong.n;
  const contrasts = groups(judged, ({ scenario }) => scenario).flatMap(([scenario, own]) => {
    const remembering = own.filter(({ memory }) => memory !== 'none');
    const [worst, best] = [greatest(own, rateOf), least(remembering, rateOf)];
    return worst && best && worst.wrong.low > best.wrong.high ? { scenario, worst, best } : [];
  });
  const [contrast] = contrasts;
  if (!contrast) return undefined;
  const { scenario, worst, best } = contrast;
  const nameOf = ({ name }: Figures): string => name.replace(`, ${scenario}`, '');
  return `${scenario ? `In the ${scenario} scenario, ` : ''}"${nameOf(worst)}" ends ${wrongText(worst.wrong)}, and "${nameOf(best)}" in ${best.wrong.k} of ${best.wrong.n}.`;
}

export function runFinding(arms: MemoryArmReport[], comparisons: MemoryComparison[]): string {
  const [first] = arms;
  if (arms.length === 1 || first?.driver === 'logged') return first?.finding ?? '';
  const clearest = greatest(comparisons, ({ score }) =>
    Math.max(score?.low ?? 0, -(score?.high ?? 0), 0),
  );
  return (
    contrastOf(arms) ??
    clearest?.finding ??
    'Cannot tell yet: no two arms have finished a sequence.'
  );
}
