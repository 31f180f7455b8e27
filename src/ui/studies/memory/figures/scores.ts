/** The figures that are drawn from a report alone. */
import { groups, mean } from 'd3';
import type { Baselines } from '../../../../engine/core/schema/grade';
import { counted, percent } from '../../../../engine/core/schema/words';
import type { Average } from '../../../../engine/stats/schema';
import type { Chart, Guide, Point } from '../../../charts/chart';
import { compact, whole } from '../../../wording';
import type { ShownArm } from '../arms';
import { BASELINES, decimal } from '../wording';

export type LinkTo = (arm: number, position?: number) => string;

const SCORE = { label: 'Score', covers: [0, 1] };

/** A t interval can pass the ends of the scale, where no score lies. */
function scorePoint(x: number, score: Average | null, subject: string, href: string): Point {
  if (!score) return { x, y: null };
  const { mean: y, n } = score;
  const [low, high] = [score.low && Math.max(0, score.low), score.high && Math.min(1, score.high)];
  const interval = low === null ? '' : ` (${decimal(low)} to ${decimal(high)})`;
  const text = `${subject}: ${decimal(y)}${interval} over ${counted(n, 'sequence')}.`;
  return { x, y, low, high, text, href };
}

function baselineGuides(samples: { x: number; baselines: Baselines | null }[]): Guide[] {
  const byX = groups(samples, ({ x }) => x).sort(([a], [b]) => a - b);
  return (Object.keys(BASELINES) as (keyof Baselines)[]).map((name) => ({
    label: BASELINES[name],
    points: byX.map(([x, here]) => ({
      x,
      y: mean(here, ({ baselines }) => baselines?.[name]) ?? null,
    })),
  }));
}

export function learningChart(arms: ShownArm[], length: number, linkTo: LinkTo): Chart {
  return {
    title: 'Score over episodes',
    x: { label: 'Episode', covers: [1, length] },
    y: SCORE,
    lines: arms.map(({ index, label, hue, course }) => ({
      label,
      hue,
      points: course.map(({ position, score }) =>
        scorePoint(position, score, `${label}, episode ${position}`, linkTo(index, position)),
      ),
    })),
    guides: baselineGuides(
      arms.flatMap(({ course }) => course.map(({ position: x, baselines }) => ({ x, baselines }))),
    ),
  };
}

export function surprisalChart(arms: ShownArm[], length: number, linkTo: LinkTo): Chart {
  return {
    title: 'Surprisal over episodes',
    x: { label: 'Episode', covers: [1, length] },
    y: { label: 'Surprisal, nats', covers: [0] },
    lines: arms.map(({ index, label, hue, course }) => ({
      label,
      hue,
      points: course.map(({ position, surprisal }) => ({
        x: position,
        y: surprisal,
        text: `${label}, episode ${position}: ${decimal(surprisal)} nats.`,
        href: linkTo(index, position),
      })),
    })),
  };
}

export function calibrationChart(arms: ShownArm[], linkTo: LinkTo): Chart {
  const chance = { covers: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], format: percent };
  return {
    title: 'Stated probability against what was true',
    x: { label: 'Stated probability', ...chance },
    y: { label: 'How often it was true', ...chance },
    isDotted: true,
    lines: arms.map(({ index, label, hue, calibration }) => ({
      label,
      hue,
      points: calibration
        .filter(({ n }) => n > 0)
        .map(({ stated, actual, n }) => ({
          x: stated,
          y: actual,
          text: `${label}: said ${percent(stated)}, was ${percent(actual)}, in ${counted(n, 'answer')}.`,
          href: linkTo(index),
        })),
    })),
    guides: [{ label: 'calibrated', points: [0, 1].map((x) => ({ x, y: x })) }],
  };
}

/** Arms that differ only in their cap make one line. It has no points unless the caps differ. */
export function capChart(arms: ShownArm[], linkTo: LinkTo): Chart {
  const capped = arms
    .flatMap(({ promptCap, ...arm }) => (promptCap === null ? [] : { ...arm, x: promptCap }))
    .sort((a, b) => a.x - b.x);
  const caps = [...new Set(capped.map(({ x }) => x))];
  const swept = caps.length > 1 ? capped : [];
  return {
    title: 'Score against the prompt cap',
    x: { label: 'Prompt cap, tokens', isLog: true, ticks: caps, format: compact },
    y: SCORE,
    isDotted: true,
    isDodged: true,
    lines: groups(swept, ({ label }) => label.replace(/, cap \d+$/, '')).map(([label, same]) => ({
      label,
      hue: same[0]?.hue ?? 0,
      points: same.map(({ x, score, index }) =>
        scorePoint(x, score, `${label}, cap ${whole(x)}`, linkTo(index)),
      ),
    })),
    guides: baselineGuides(swept),
  };
}
