import { InputError } from '../../../engine/core/schema/errors';
import { counted } from '../../../engine/core/schema/words';
import type { CollapseSummary } from '../../../engine/studies/collapse/schema/episode';
import type { CollapseOverview } from '../../../engine/studies/collapse/schema/report';
import { titleOfWorld, type CollapseSpec } from '../../../engine/studies/collapse/schema/spec';
import { WORLDS } from '../../../engine/studies/collapse/schema/task';
import ChartFigure from '../../charts/ChartFigure.svelte';
import { drawable } from '../../exports/offscreen';
import { DRIVERS, driversOf } from '../../wording';
import type { StudyScreens } from '../study';
import EpisodeBody from './episode/EpisodeBody.svelte';
import { remediesFigure } from './figures/remedies';
import { surfaceOf } from './figures/surface';
import SurfaceFigure from './figures/SurfaceFigure.svelte';
import { collapseOverview, collapseReport } from './queries';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './run/RunBody.svelte';
import SetupForm from './setup/SetupForm.svelte';

function describeConditions({
  noise,
  mutation,
  mode,
}: Partial<Record<'noise' | 'mutation' | 'mode', string | null>>): string {
  const conditions = [
    noise && `${noise} observations`,
    mutation && mutation !== 'static' && `${mutation} rate of change`,
    mode && `${mode} on wrong inputs`,
  ];
  return conditions.filter(Boolean).join(', ');
}

export const screens: StudyScreens<CollapseSpec, CollapseSummary, CollapseOverview> = {
  SetupForm,
  RunBody,
  EpisodeBody,

  setting: ({ spec }) =>
    spec
      ? {
          world: titleOfWorld(spec),
          detail: describeConditions(spec),
          mayEndEarly: spec.search === 'adaptive',
        }
      : {},

  episodeHeading: ({ id, arm, task, steps, maxSteps, planLength, isPractice }) => ({
    title: `Episode ${id}${isPractice ? ', for practice' : ''}`,
    place: { arm, sc: task.sc, dd: task.dd },
    facts: [
      task.world && WORLDS[task.world].title,
      `${task.sc} things to track`,
      `${counted(task.dd, 'condition')} at once`,
      task.seed && `seed ${task.seed}`,
      describeConditions(task),
      maxSteps &&
        `${steps} of ${maxSteps} steps${planLength ? `, where ${planLength} would do` : ''}`,
    ],
  }),

  async figure(run, { arm: index = 0, level, figure = 'surface', dd }) {
    const { arms, recommendation } = await collapseOverview(run.id);
    if (figure === 'remedies')
      return {
        drawable: drawable(ChartFigure, remediesFigure(run.id, arms, dd)),
        heading: [`${run.title} (${driversOf(arms)}).`, recommendation],
        name: figure,
      };
    if (figure !== 'surface') throw new InputError('figure: Expected surface, remedies.');
    const arm = arms[index];
    if (!arm) throw new InputError(`arm: This run has no arm ${index}.`);
    const heading = [
      `${run.title}. Arm "${arm.name}": ${arm.agent} (${DRIVERS[arm.driver]}). ${arm.n} scored, ${arm.notScored} not scored.`,
      arm.finding,
    ];
    if (arm.harness.suspect) heading.push(arm.harness.finding);
    const surface = { ...surfaceOf(run, arm, level) };
    return { drawable: drawable(SurfaceFigure, surface), heading, name: `arm${index}` };
  },

  async document(run, { target, level }) {
    const report = await collapseReport(run.id, target);
    return drawable(ReportDocument, { run, report, level });
  },
};
