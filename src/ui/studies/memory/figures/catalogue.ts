/** Every figure of a run with its words, the same on screen, in a file and in the report. */
import { counted } from '../../../../engine/core/schema/words';
import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
import type { MemoryReport } from '../../../../engine/studies/memory/schema/report';
import { targetOf } from '../../../../engine/studies/memory/schema/science';
import { pointsOf, type Chart } from '../../../charts/chart';
import { to } from '../../../router.svelte';
import { testedIn, type ShownArm } from '../arms';
import { amount } from '../wording';
import { beliefChart, errorChart, tracksOf } from './belief';
import { calibrationChart, capChart, learningChart, surprisalChart, type LinkTo } from './scores';

/** The arms of one scenario in one run. */
export interface Subject {
  id: string;
  report: MemoryReport;
  group: ShownArm[];
}

export interface Captioned {
  chart: Chart;
  caption: string;
}

export function isEmpty({ chart }: Captioned): boolean {
  return chart.lines.every((line) => pointsOf(line).length === 0);
}

function captioned({ group }: Subject, chart: Chart, ...sentences: unknown[]): Captioned {
  const simulated = group.filter((arm) => arm.simulated).map(({ label }) => label);
  const notScored = group.reduce((sum, arm) => sum + arm.notScored, 0);
  const notes = [
    notScored > 0 && `${counted(notScored, 'episode')} not scored.`,
    simulated.length === group.length
      ? 'Simulated.'
      : simulated.length > 0 && `Simulated: ${simulated.join('; ')}.`,
  ];
  return { chart, caption: [...sentences, ...notes].filter(Boolean).join(' ') };
}

function linksOf({ id, report }: Subject): LinkTo {
  return (arm, position) => to.run(id, { arm, position, sequence: 'all', world: testedIn(report) });
}

function toleranceOf({ report }: Subject): string {
  const target = targetOf(report.world);
  return `Outside the grey band, ${amount(target.tolerance, target)} either way, a belief is wrong.`;
}

export function sequenceFigure(subject: Subject, episodes: MemorySummary[]): Captioned {
  const { id, report, group } = subject;
  const tracks = tracksOf(
    group,
    episodes.filter((episode) => !episode.isPractice && episode.task.world === report.world),
  );
  return captioned(
    subject,
    beliefChart(report.world, tracks, report.episodes, (episode) => to.episode(id, episode)),
    'Lines are what each memory held after each episode. Rings are observations, and each ✕ is one that the memory rejected.',
    episodes.some(({ task }) => task.seed === null) && episodes.every(({ truth }) => truth === null)
      ? 'The import does not give the truth.'
      : toleranceOf(subject),
  );
}

export const FIGURES = {
  error: (subject) =>
    captioned(
      subject,
      errorChart(subject.report.world, subject.group, subject.report.episodes, linksOf(subject)),
      `The median of up to ${counted(subject.report.sequences, 'sequence')}, shaded from the 5th to the 95th percentile. At each ✕, at least half of the observations were rejected.`,
      toleranceOf(subject),
    ),
  learning: (subject) =>
    captioned(
      subject,
      learningChart(subject.group, subject.report.episodes, linksOf(subject)),
      subject.report.sequences > 1
        ? `Means over up to ${counted(subject.report.sequences, 'sequence')}, with 95% intervals.`
        : 'One sequence, so there is no interval.',
      subject.group.some(({ baselines }) => baselines)
        ? 'The baselines are the scores of a fixed answer, of guessing without experiments, and of the right answers.'
        : subject.group.some(({ score }) => score)
          ? 'These scores are drawn or imported, so they have no baselines.'
          : 'No sequence has been scored yet.',
    ),
  cap: (subject) =>
    captioned(
      subject,
      capChart(subject.group, linksOf(subject)),
      'Means over sequences, with 95% intervals. A cap limits what enters the prompt, never what is kept.',
    ),
  calibration: (subject) =>
    captioned(
      subject,
      calibrationChart(subject.group, linksOf(subject)),
      'Answers are grouped by their stated probability. Points below the diagonal mean that the agent was too confident.',
    ),
  surprisal: (subject) =>
    captioned(
      subject,
      surprisalChart(subject.group, subject.report.episodes, linksOf(subject)),
      'How unlikely the belief found the results of its experiments, on average. Lower is better.',
    ),
} satisfies Record<string, (subject: Subject) => Captioned>;
export type FigureName = keyof typeof FIGURES;

export const SCORE_FIGURES: FigureName[] = ['learning', 'cap', 'calibration', 'surprisal'];
