import { ORIGINS } from '../../../engine/core/schema/entry';
import { InputError } from '../../../engine/core/schema/errors';
import { own } from '../../../engine/core/schema/json';
import { counted } from '../../../engine/core/schema/words';
import { SCENARIOS } from '../../../engine/studies/memory/schema/arm';
import type { MemorySummary } from '../../../engine/studies/memory/schema/episode';
import type { MemoryReport } from '../../../engine/studies/memory/schema/report';
import { DISTURBANCES, SCIENCES } from '../../../engine/studies/memory/schema/science';
import type { MemorySpec } from '../../../engine/studies/memory/schema/spec';
import { titleOfWorlds } from '../../../engine/studies/memory/schema/worlds';
import ChartFigure from '../../charts/ChartFigure.svelte';
import { drawable } from '../../exports/offscreen';
import { driversOf } from '../../wording';
import type { StudyScreens } from '../study';
import { focusOn, labelled, leadsWithScores, reportIn } from './arms';
import EpisodeBody from './episode/EpisodeBody.svelte';
import { FIGURES, sequenceFigure } from './figures/catalogue';
import { memoryReport, sequenceOf } from './queries';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './run/RunBody.svelte';
import SetupForm from './setup/SetupForm.svelte';
import { decimal } from './wording';

function conditionsOf({ task }: MemorySummary): string[] {
  if (task.seed === null)
    return [task.name, task.origin === 'measured' ? '' : ORIGINS[task.origin]];
  const disturbances = Object.keys(task.disturbances).map(
    (kind) => own(DISTURBANCES, kind) ?? kind,
  );
  return [
    `seed ${task.seed}`,
    task.difficulty === 'hard' ? 'hard' : '',
    ...disturbances.map((title) => title.toLowerCase()),
  ];
}

export const screens: StudyScreens<MemorySpec, MemorySummary, MemoryReport> = {
  SetupForm,
  RunBody,
  EpisodeBody,

  setting: ({ spec }, { world, worlds, sequences, episodes }) => ({
    world: titleOfWorlds({ world, worlds }),
    detail: spec ? `${counted(sequences, 'sequence')} of ${counted(episodes, 'episode')}` : '',
  }),

  episodeHeading(summary) {
    const { arm, sequence, task, policy, score } = summary;
    const isDrawn = task.seed !== null && task.questions === 0;
    return {
      title: `${summary.isPractice ? 'Practice episode' : 'Episode'} ${task.position} of sequence ${sequence + 1}`,
      place: { arm, sequence, world: summary.testedIn },
      result: score === null ? undefined : `${isDrawn ? 'Drawn score' : 'Score'} ${decimal(score)}`,
      facts: [
        SCIENCES[task.world].title,
        policy && `scripted ${policy} policy`,
        ...conditionsOf(summary),
      ],
    };
  },

  async figure({ id, title }, choice) {
    const report = reportIn(await memoryReport(id), choice.world);
    if (choice.world !== undefined && choice.world !== report.world)
      throw new InputError(`world: This run does not play ${choice.world}.`);
    if (choice.arm !== undefined && !report.arms[choice.arm])
      throw new InputError(`arm: This run has no arm ${choice.arm}.`);
    const { arm, group } = focusOn(labelled(report.arms), choice.arm);
    const { sequence = 0 } = choice;
    const belief = sequence === 'all' ? 'error' : 'belief';
    const name = choice.figure ?? (leadsWithScores(report, group) ? 'learning' : belief);
    const draw = own(FIGURES, name);
    if (!draw && name !== 'belief')
      throw new InputError(`figure: Expected belief, ${Object.keys(FIGURES).join(', ')}.`);
    const subject = { id, report, group };
    const number = sequence === 'all' ? 0 : sequence;
    const figure =
      draw?.(subject) ?? sequenceFigure(subject, await sequenceOf(id, { sequence: number }));

    const heading = [
      `${title} (${driversOf(group)}).`,
      `${figure.chart.title}.`,
      report.worlds.length > 1 && `World: ${SCIENCES[report.world].title}.`,
      arm.scenario && `Scenario: ${SCENARIOS[arm.scenario].title}.`,
      !draw && `Sequence ${number + 1} of ${report.sequences}.`,
    ];
    return {
      drawable: drawable(ChartFigure, { ...figure, height: 360 }),
      heading: [heading.filter(Boolean).join(' '), report.finding, ...report.caveats],
      name: [name, report.worlds.length > 1 && report.world, arm.scenario]
        .filter(Boolean)
        .join('-'),
    };
  },

  async document(run) {
    const [report, firstSequence] = await Promise.all([
      memoryReport(run.id),
      sequenceOf(run.id, { sequence: 0 }),
    ]);
    return drawable(ReportDocument, { run, report, firstSequence });
  },
};
