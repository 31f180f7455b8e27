import { InputError } from '../../../../engine/core/schema/errors';
import { counted } from '../../../../engine/core/schema/words';
import {
  VERDICTS,
  type DecisionSummary,
} from '../../../../engine/studies/audit/decisions/schema/cases';
import type { DecisionsReport } from '../../../../engine/studies/audit/decisions/schema/report';
import type { DecisionsSpec } from '../../../../engine/studies/audit/decisions/schema/spec';
import { lab } from '../../../../workers/client';
import { drawable } from '../../../exports/offscreen';
import type { StudyScreens } from '../../study';
import EpisodeBody from './EpisodeBody.svelte';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './RunBody.svelte';
import SetupForm from './SetupForm.svelte';

export const screens: StudyScreens<DecisionsSpec, DecisionSummary, DecisionsReport> = {
  SetupForm,
  RunBody,
  EpisodeBody,
  setting: ({ decisions }) => ({
    world: decisions?.title,
    detail: counted(decisions?.cases.length ?? 0, 'case'),
  }),
  episodeHeading: ({ task, decision }) => ({
    title: `${task.name}, step ${task.step}`,
    place: {},
    result:
      decision && task.key !== 'none'
        ? VERDICTS[decision.verdict]
        : decision
          ? 'No key'
          : undefined,
    facts: [`The log has ${task.tool}`],
  }),
  figure: () => Promise.reject(new InputError('format: A decision test has no figure.')),
  async document(run) {
    const [report, episodes] = [await lab.report(run.id), await lab.episodes(run.id)];
    return drawable(ReportDocument, {
      run,
      report: report as DecisionsReport,
      episodes: episodes as DecisionSummary[],
    });
  },
};
