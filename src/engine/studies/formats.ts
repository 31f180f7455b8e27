import { InputError } from '../core/schema/errors';
import type { Reader, Source } from '../io/reader';
import { openSource, type Listener } from '../io/source';
import { openTable } from '../io/table';
import { PLAYBOOK_READERS } from '../playbook/formats';
import { openAceText } from '../playbook/formats/ace-source';
import { openMarkdown } from '../playbook/formats/markdown';
import type { Writer } from '../run/files';
import { openTraces, TRACE_READERS } from '../traces/formats';
import { archiveReader, writeArchive } from './archive';
import { writeReviewCsv } from './audit/csv';
import { writeDecisionsCsv } from './audit/decisions/csv';
import { openRulesYaml, rulesReader } from './audit/rules/file';
import { writeCellsCsv, writeEpisodesCsv, writeStepsCsv } from './collapse/formats/csv';
import { isOutcomeHeader, outcomesReader } from './collapse/formats/outcomes';
import { paperLogReader } from './collapse/formats/paper-log/read';
import { writePaperEpisodes, writePaperSteps } from './collapse/formats/paper-log/write';
import { openWorkflowYaml, workflowReader } from './collapse/formats/workflow';
import type { AnyRunSource, Sink } from './files';
import { MEMORY_CSV } from './memory/formats/csv';
import { scienceLogReader } from './memory/formats/science-log/read';
import { SAFETY_CSV } from './safety/formats/csv';
import { scenariosReader } from './safety/formats/scenarios';
import type { EpisodeSummary } from './schema/episode';
import type { FileFormat } from './schema/files';
import type { AnyRun } from './schema/run';
import { specText, type StudyId } from './schema/spec';
import { specReader } from './spec-file';

export const READERS: Reader<Sink>[] = [
  archiveReader,
  rulesReader,
  scenariosReader,
  workflowReader,
  ...PLAYBOOK_READERS,
  scienceLogReader,
  paperLogReader,
  outcomesReader,
  ...TRACE_READERS,
  specReader,
];

/** Null for a file that is not a zipped log, a YAML workflow or rules file, ACE text, Markdown, a table of outcomes or JSON. */
export async function openFile(file: File, listener: Listener): Promise<Source | null> {
  return (
    (await openTraces(file, listener)) ??
    (await openWorkflowYaml(file)) ??
    (await openRulesYaml(file)) ??
    (await openAceText(file)) ??
    (await openMarkdown(file)) ??
    (await openTable(file, isOutcomeHeader)) ??
    openSource(file, listener)
  );
}

type Writers<Summary extends EpisodeSummary> = Partial<Record<FileFormat, Writer<Summary, AnyRun>>>;

const SHARED: Writers<EpisodeSummary> = {
  run: (source) => writeArchive([source]),
  'run-gz': (source) => writeArchive([source]),
  async *spec({ run }) {
    if (!run.spec) throw new InputError('An imported log has no spec.');
    yield specText(run.spec);
  },
};

const WRITERS = {
  collapse: {
    csv: writeEpisodesCsv,
    'steps-csv': writeStepsCsv,
    'cells-csv': writeCellsCsv,
    'paper-steps': writePaperSteps,
    'paper-episodes': writePaperEpisodes,
  },
  memory: MEMORY_CSV,
  safety: SAFETY_CSV,
  review: { csv: writeReviewCsv },
  drafting: {},
  decisions: { csv: writeDecisionsCsv },
} satisfies Record<StudyId, object>;

export function writeRun(source: AnyRunSource, format: FileFormat): AsyncIterable<string> {
  const { study } = source.run;
  // A run holds only its own study's episodes.
  const writers = { ...SHARED, ...WRITERS[study] } as Writers<EpisodeSummary>;
  const write = writers[format];
  if (!write)
    throw new InputError(`format: A ${study} run exports as ${Object.keys(writers).join(', ')}.`);
  return write(source);
}
