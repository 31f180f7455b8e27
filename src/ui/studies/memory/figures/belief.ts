/** The main figure: what each memory held of the target, against the truth. */
import { percent } from '../../../../engine/core/schema/words';
import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
import { targetOf } from '../../../../engine/studies/memory/schema/science';
import type { Chart, Guide, Line, Point } from '../../../charts/chart';
import type { Labelled, ShownArm } from '../arms';
import { amount, decimal, parameterTitle } from '../wording';

interface Moment {
  id: number;
  position: number;
  truth: number | null;
  observed: number | null;
  held: number | null;
  rejected: string | null;
}

/** One arm's way through one sequence. */
export interface Track {
  label: string;
  hue: number;
  episodes: Moment[];
}

export function tracksOf(arms: Labelled[], sequence: MemorySummary[]): Track[] {
  return arms.map(({ index, label, hue }) => ({
    label,
    hue,
    episodes: sequence
      .filter(({ arm, outcome }) => arm === index && outcome && outcome.status !== 'not-scored')
      .map(({ id, task: { position }, truth, observed, held, rejected }) => ({
        id,
        position,
        truth,
        observed,
        held: held?.mean ?? null,
        rejected,
      })),
  }));
}

/** The truth with its tolerance. A change falls between two episodes. */
function truthGuide(world: ScienceId, truths: Map<number, number>): Guide {
  const { tolerance, range } = targetOf(world);
  const at = (x: number, y: number): Point => ({
    x,
    y,
    low: Math.max(range[0], y - tolerance),
    high: Math.min(range[1], y + tolerance),
  });
  const points = [...truths].flatMap(([position, truth]) => {
    const before = truths.get(position - 1) ?? truth;
    const step = before === truth ? [] : [at(position - 0.5, before), at(position - 0.5, truth)];
    return [...step, at(position, truth)];
  });
  return { label: 'truth', isStrong: true, points };
}

export function beliefChart(
  world: ScienceId,
  tracks: Track[],
  length = 1,
  linkTo?: (episode: number) => string,
): Chart {
  const target = targetOf(world);
  const lineOf = ({ label, hue, episodes }: Track): Line => {
    const pointOf = (moment: Moment, y: number | null): Point => {
      const { id, position, observed, held, rejected } = moment;
      const said = [
        `${label}, episode ${position}:`,
        observed !== null && `observed ${amount(observed, target)},`,
        held === null ? 'holds nothing.' : `holds ${amount(held, target)}.`,
        rejected && `Rejected: ${rejected}`,
      ];
      const link = linkTo && { text: said.filter(Boolean).join(' '), href: linkTo(id) };
      return { x: position, y, ...link };
    };
    const seen = (isRejected: boolean): Point[] =>
      episodes
        .filter(({ rejected }) => (rejected !== null) === isRejected)
        .map((moment) => pointOf(moment, moment.observed));
    const points = episodes.map((moment) => pointOf(moment, moment.held));
    return { label, hue, points, rings: seen(false), crosses: seen(true) };
  };
  const truths = new Map(
    tracks.flatMap(({ episodes }) =>
      episodes.flatMap(({ position, truth }) =>
        truth === null ? [] : [[position, truth] as const],
      ),
    ),
  );
  return {
    title: 'What each memory holds, against the truth',
    x: { label: 'Episode', covers: [1, length] },
    y: { label: parameterTitle(target) },
    bandLabel: 'Tolerance',
    lines: tracks.map(lineOf),
    guides: [truthGuide(world, truths)],
  };
}

/** Worlds differ between sequences, so all of them together show the belief less the truth. */
export function errorChart(
  world: ScienceId,
  arms: ShownArm[],
  length: number,
  linkTo: (arm: number, position: number) => string,
): Chart {
  const target = targetOf(world);
  const { tolerance, unit } = target;
  const lineOf = ({ index, label, hue, course }: ShownArm): Line => {
    const points = course.map(({ position, error, rejected }): Point => {
      if (!error) return { x: position, y: null };
      const { median, low, high } = error;
      const text = `${label}, episode ${position}: off by ${amount(median, target)} (${decimal(low)} to ${decimal(high)}), ${percent(rejected)} rejected.`;
      return { x: position, y: median, low, high, text, href: linkTo(index, position) };
    });
    const crosses = points
      .filter((_, place) => (course[place]?.rejected ?? 0) >= 0.5)
      .map(({ x, y }) => ({ x, y }));
    return { label, hue, points, crosses };
  };
  const level = [1, length].map((x) => ({ x, y: 0, low: -tolerance, high: tolerance }));
  return {
    title: 'How far each memory is from the truth, over all sequences',
    x: { label: 'Episode' },
    y: { label: `Belief less truth${unit && `, ${unit}`}` },
    bandLabel: '5th to 95th percentile; for the truth, its tolerance',
    lines: arms.map(lineOf),
    guides: [{ label: 'truth', isStrong: true, points: level }],
  };
}
