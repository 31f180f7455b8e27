import type { CollapseSummary } from '../../../engine/schema/collapse/episode';
import type { CollapseOverview } from '../../../engine/schema/collapse/report';
import { titleOfWorld, type CollapseSpec } from '../../../engine/schema/collapse/spec';
import { WORLDS } from '../../../engine/schema/task';
import { counted } from '../../../engine/schema/words';
import { InputError } from '../../../engine/schema/zod';
import { lab } from '../../../workers/client';
import { drawable } from '../../exports/offscreen';
import { DRIVERS } from '../../wording';
import type { StudyScreens } from '../study';
import EpisodeBody from './episode/EpisodeBody.svelte';
import { surfaceOf } from './figures/surface';
import SurfaceFigure from './figures/SurfaceFigure.svelte';
import { collapseOverview, collapseReport } from './queries';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './run/RunBody.svelte';
import SetupForm from './setup/SetupForm.svelte';

export const screens: StudyScreens<CollapseSpec, CollapseSummary, CollapseOverview> = {
  SetupForm,
  RunBody,
  EpisodeBody,

  setting: ({ spec }) =>
    spec
      ? {
          world: titleOfWorld(spec),
          detail: [spec.noise, spec.mutation, spec.mode].filter(Boolean).join(', '),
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
      [task.noise, task.mutation, task.mode].filter(Boolean).join(', '),
      maxSteps &&
        `${steps} of ${maxSteps} steps${planLength ? `, where ${planLength} would do` : ''}`,
    ],
  }),

  async figure(run, { arm: index = 0, level }) {
    const arm = (await collapseOverview(run.id)).arms[index];
    if (!arm) throw new InputError(`arm: This run has no arm ${index}.`);
    const heading = [
      `${run.title}. Arm "${arm.name}": ${arm.agent} (${DRIVERS[arm.driver]}). ${arm.n} scored, ${arm.notScored} not scored.`,
      arm.finding,
    ];
    if (arm.harness.suspect) heading.push(arm.harness.finding);
    const surface = { ...surfaceOf(run, arm, level) };
    return { drawable: drawable(SurfaceFigure, surface), heading, name: `arm${index}` };
  },

  async document(run, { target }) {
    const [report, confirmations] = await Promise.all([
      collapseReport(run.id, target),
      lab.confirmations(run.id),
    ]);
    return drawable(ReportDocument, { run, report, confirmations });
  },
};
