/** The memory study's results in sentences. */
import { greatest, groups, least, sort, sum } from 'd3';
import { counted } from '../../core/schema/words';
import { guessText, type ScienceId } from '../../playbook/schema/parameters';
import type { Average, Share } from '../../stats/schema';
import type { ArmFigures, MemoryComparison, PairFigures } from './schema/report';
import { SCIENCES, targetOf } from './schema/science';

type Figures = Omit<ArmFigures, 'finding'>;
type Paired = Omit<PairFigures, 'finding'>;

const SIGNIFICANT = 0.05;

function averageText({ mean, low, high }: Average, digits = 2): string {
  return (
    mean.toFixed(digits) +
    (low === null || high === null ? '' : ` (${low.toFixed(digits)} to ${high.toFixed(digits)})`)
  );
}

const wrongText = ({ k, n }: Share): string => `wrong in ${k} of ${counted(n, 'sequence')}`;

export function armFinding(arm: Figures, world: ScienceId | undefined): string {
  const { wrong, score, baselines, held, driver } = arm;
  if (!world || arm.scored === 0) return 'No episode has been scored yet.';
  if (driver === 'logged') {
    const target = targetOf(world);
    return held
      ? `From ${counted(arm.scored, 'recorded episode')}, the hierarchical memory puts the ${target.title} at ${guessText(held, target)}.`
      : `These episodes show nothing of the ${target.title}.`;
  }
  const parts = [
    wrong.n > 0 && `ends ${wrongText(wrong)}`,
    score &&
      baselines &&
      `scores ${averageText(score)}, where guessing without experiments scores ${baselines.prior.toFixed(2)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `It ${parts.join(', and ')}.` : 'No sequence has been judged yet.';
}

function differsInWrong({ wrong }: Paired): boolean {
  return wrong !== null && wrong.p < SIGNIFICANT;
}

/** How far the interval of the difference in score lies from zero. */
function scoreMargin({ score }: Paired): number {
  return Math.max(score?.low ?? 0, -(score?.high ?? 0), 0);
}

export function comparisonFinding(paired: Paired, name: string, other: string): string {
  const { score, wrong } = paired;
  const apart =
    wrong && wrong.onlyArm + wrong.onlyAgainst > 0
      ? `"${name}" alone was wrong in ${wrong.onlyArm}, and "${other}" alone in ${wrong.onlyAgainst}`
      : 'they ended alike in each';
  if (wrong && differsInWrong(paired)) {
    const side = wrong.onlyArm > wrong.onlyAgainst ? 'more' : 'less';
    return `"${name}" ends wrong ${side} often than "${other}": of ${counted(wrong.n, 'shared sequence')}, ${apart}.`;
  }
  if (score && scoreMargin(paired) > 0) {
    return `"${name}" scores ${score.mean > 0 ? 'above' : 'below'} "${other}": over ${counted(score.n, 'shared sequence')}, the difference is ${averageText(score)}.`;
  }
  const soFar = [
    wrong && apart,
    score && `the difference in score is ${averageText(score)}`,
  ].filter(Boolean);
  const shared = counted(wrong?.n ?? score?.n ?? 0, 'shared sequence');
  return `It is too early to tell "${name}" from "${other}" on ${shared}${soFar.length > 0 ? `: ${soFar.join('; ')}` : ''}.`;
}

/** A difference in score is small after a move, and is told as plainly whichever way it points. */
function effectText(paired: Paired, place = ''): string {
  const { score } = paired;
  if (!score) return `no score${place}`;
  const clear = score.mean > 0 ? 'a gain' : 'harm';
  const effect = scoreMargin(paired) > 0 ? clear : 'no clear gain or harm';
  return `${effect}${place}, at ${averageText(score, 3)}`;
}

export function transferComparisonFinding(paired: Paired, name: string, other: string): string {
  return `Against "${other}", "${name}" shows ${effectText(paired)}.`;
}

export function transferFinding(
  { byWorld }: MemoryComparison,
  [name, other]: [string, string],
  from: ScienceId,
): string {
  const effects = Object.entries(byWorld).map(([world, paired]) =>
    effectText(paired, ` in ${SCIENCES[world as ScienceId].title}`),
  );
  return `Against "${other}" after the move from ${SCIENCES[from].title}, "${name}" shows ${effects.join(', and ')}.`;
}

interface Contrast {
  worst: Figures;
  best: Figures;
}

/** In each scenario where they differ: the arm most often wrong, and the memory least often. */
function contrastsOf(arms: Figures[]): Contrast[] {
  const judged = arms.filter(({ wrong }) => wrong.n > 0);
  const rateOf = ({ wrong }: Figures): number => wrong.k / wrong.n;
  return groups(judged, ({ scenario }) => scenario).flatMap(([, own]) => {
    const remembering = own.filter(({ memory }) => memory !== 'none');
    const [worst, best] = [greatest(own, rateOf), least(remembering, rateOf)];
    return worst && best && rateOf(worst) > rateOf(best) ? { worst, best } : [];
  });
}

const nameOf = ({ name, scenario }: Figures): string => name.replace(`, ${scenario}`, '');

/** The winner of one scenario may lose the others. Only memories that played them all are ranked. */
function overallText(arms: Figures[]): string {
  const judged = arms.filter(({ wrong, scenario }) => scenario && wrong.n > 0);
  const scenarios = new Set(judged.map(({ scenario }) => scenario)).size;
  const totals = groups(judged, nameOf)
    .filter(([, own]) => own.length === scenarios)
    .map(([name, own]) => ({
      name,
      k: sum(own, ({ wrong }) => wrong.k),
      n: sum(own, ({ wrong }) => wrong.n),
    }));
  const [best, next] = sort(totals, ({ k, n }) => k / n);
  if (scenarios < 2 || !best || !next) return '';
  const over = scenarios === 2 ? 'Over both scenarios' : `Over all ${scenarios} scenarios`;
  const tied = totals.filter(({ k, n }) => k / n === best.k / best.n);
  if (tied.length > 1) {
    const names = new Intl.ListFormat('en-GB').format(tied.map(({ name }) => `"${name}"`));
    return ` ${over}, ${names} tie for the best, at ${best.k} wrong of ${best.n}.`;
  }
  return ` ${over}, the best, "${best.name}", ends wrong in ${best.k} of ${best.n}, and the next, "${next.name}", in ${next.k} of ${next.n}.`;
}

function contrastText({ worst, best }: Contrast): string {
  const { scenario } = worst;
  return `${scenario ? `In the ${scenario} scenario, ` : ''}"${nameOf(worst)}" ends ${wrongText(worst.wrong)}, and "${nameOf(best)}" in ${best.wrong.k} of ${best.wrong.n}.`;
}

/** A difference that the intervals or a paired test bear out, or else how the counts stand so far. */
export function runFinding(arms: ArmFigures[], comparisons: PairFigures[]): string {
  const [first] = arms;
  if (arms.length === 1 || first?.driver === 'logged') return first?.finding ?? '';
  const contrasts = contrastsOf(arms);
  const parted = contrasts.find(({ worst, best }) => worst.wrong.low > best.wrong.high);
  if (parted) return contrastText(parted) + overallText(arms);
  const clearest = comparisons.find(differsInWrong) ?? greatest(comparisons, scoreMargin);
  const [leaning] = contrasts;
  if (clearest && (differsInWrong(clearest) || scoreMargin(clearest) > 0 || !leaning))
    return clearest.finding;
  if (leaning) return `${contrastText(leaning)} It is too early to tell whether they differ.`;
  return new Set(arms.map(({ scenario }) => scenario)).size === arms.length
    ? 'Each arm plays a scenario of its own, so no two are compared.'
    : 'It is too early to tell: no two arms have finished a sequence.';
}
