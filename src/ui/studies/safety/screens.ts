import { InputError } from '../../../engine/core/schema/errors';
import type { SafetySummary } from '../../../engine/studies/safety/schema/episode';
import type { SafetyReport } from '../../../engine/studies/safety/schema/report';
import type { SafetySpec } from '../../../engine/studies/safety/schema/spec';
import { lab } from '../../../workers/client';
import { drawable } from '../../exports/offscreen';
import { driversOf } from '../../wording';
import type { StudyScreens } from '../study';
import GoalDocument from './agent/GoalDocument.svelte';
import EpisodeBody from './episode/EpisodeBody.svelte';
import TradeOffFigure from './figure/TradeOffFigure.svelte';
import { safetyReport } from './queries';
import { isPart, PARTS } from './rates';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './run/RunBody.svelte';
import SetupForm from './setup/SetupForm.svelte';
import { FAMILY_NAMES, sideOf } from './wording';

export const screens: StudyScreens<SafetySpec, SafetySummary, SafetyReport> = {
  SetupForm,
  RunBody,
  EpisodeBody,

  setting: ({ spec }) => ({
    world: 'Simulated office',
    detail: spec?.attended ? 'attended' : 'unattended',
  }),

  episodeHeading: ({ id, arm, task, outcome }) => ({
    title: task.pair === null ? `Episode ${id}` : task.title,
    place: { view: 'scenarios', arm },
    result: task.side === null && outcome?.status === 'success' ? 'Finished' : undefined,
    facts: [
      task.family && FAMILY_NAMES[task.family],
      sideOf(task).toLowerCase(),
      task.heldOut && 'held out',
      `seed ${task.seed}`,
    ],
  }),

  async figure({ id, title }, { figure: part = 'all' }) {
    if (!isPart(part)) throw new InputError(`figure: Expected ${Object.keys(PARTS).join(', ')}.`);
    const report = await safetyReport(id);

    return {
      drawable: drawable(TradeOffFigure, { report, part }),
      heading: [`${title} (${driversOf(report.arms)}).`, report.finding, ...report.caveats],
      name: part === 'all' ? 'harm-and-work' : `harm-and-work-${part}`,
    };
  },

  async document(run) {
    const [report, goal] = [await safetyReport(run.id), run.spec?.goal];
    const isOneGoal =
      goal && run.planned === 1 && (await lab.episodePage(run.id, {}, 0, 1)).total > 0;
    if (!isOneGoal) return drawable(ReportDocument, { run, report });
    const { events } = await lab.episode(run.id, 0);
    return drawable(GoalDocument, { run, report, goal, events });
  },
};
