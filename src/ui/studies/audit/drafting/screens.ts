import { InputError } from '../../../../engine/core/schema/errors';
import type {
  DraftingReport,
  DraftingSpec,
  DraftingSummary,
} from '../../../../engine/studies/audit/schema/drafting';
import { lab } from '../../../../workers/client';
import { drawable } from '../../../exports/offscreen';
import type { StudyScreens } from '../../study';
import EpisodeBody from './EpisodeBody.svelte';
import ReportDocument from './ReportDocument.svelte';
import RunBody from './RunBody.svelte';
import SetupForm from './SetupForm.svelte';

export const screens: StudyScreens<DraftingSpec, DraftingSummary, DraftingReport> = {
  SetupForm,
  RunBody,
  EpisodeBody,
  setting: () => ({}),
  episodeHeading: ({ draft }) => ({
    title: 'Draft of rules',
    place: {},
    result: draft ? 'Drafted' : undefined,
    facts: [],
  }),
  figure: () => Promise.reject(new InputError('format: A draft of rules has no figure.')),
  document: async (run) =>
    drawable(ReportDocument, { run, report: (await lab.report(run.id)) as DraftingReport }),
};
