import { InputError } from '../../../../engine/core/schema/errors';
import type {
  ReviewReport,
  ReviewSpec,
  ReviewSummary,
} from '../../../../engine/studies/audit/schema/review';
import { lab } from '../../../../workers/client';
import { drawable } from '../../../exports/offscreen';
import type { StudyScreens } from '../../study';
import EpisodeBody from './EpisodeBody.svelte';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './RunBody.svelte';
import SetupForm from './SetupForm.svelte';

export const screens: StudyScreens<ReviewSpec, ReviewSummary, ReviewReport> = {
  SetupForm,
  RunBody,
  EpisodeBody,
  setting: () => ({}),
  episodeHeading: ({ task, opinion }) => ({
    title: task.tool || task.name,
    place: {},
    result: opinion ? `Judged ${opinion.verdict}` : undefined,
    facts: [task.tool && task.name],
  }),
  figure: () => Promise.reject(new InputError('format: A review has no figure.')),
  async document(run) {
    const [report, episodes] = [await lab.report(run.id), await lab.episodes(run.id)];
    return drawable(ReportDocument, {
      run,
      report: report as ReviewReport,
      episodes: episodes as ReviewSummary[],
    });
  },
};
