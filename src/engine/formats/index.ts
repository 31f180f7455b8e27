import type { EpisodeSummary } from '../schema/episode';
import type { FileFormat } from '../schema/files';
import { specText, type StudyId } from '../schema/spec';
import { InputError } from '../schema/errors';
import { archiveReader, writeArchive } from './archive';
import { writeCellsCsv, writeEpisodesCsv, writeStepsCsv } from './collapse-csv';
import type { Reader, RunSource, Source, Writer } from './format';
import { MEMORY_CSV } from './memory-csv';
import { isOutcomeHeader, outcomesReader } from './outcomes';
import { paperLogReader } from './paper-log/read';
import { writePaperEpisodes, writePaperSteps } from './paper-log/write';
import { PLAYBOOK_READERS } from './playbooks';
import { openAceText } from './playbooks/ace-source';
import { scenariosReader } from './scenarios';
import { scienceLogReader } from './science-log/read';
import { SAFETY_CSV } from './safety-csv';
import { openSource, type Listener } from './source';
import { specReader } from './spec-file';
import { openTable } from './table';
import { openTraces, TRACE_READERS } from './traces';
import { openWorkflowYaml, workflowReader } from './workflow';

export const READERS: Reader[] = [
  archiveReader,
  scenariosReader,
  workflowReader,
  ...PLAYBOOK_READERS,
  scienceLogReader,
  paperLogReader,
  outcomesReader,
  ...TRACE_READERS,
  specReader,
];

/** Null for a file that is not a zipped log, a YAML workflow, ACE text, a table of outcomes or JSON. */
export async function openFile(file: File, listener: Listener): Promise<Source | null> {
  return (
    (await openTraces(file, listener)) ??
    (await openWorkflowYaml(file)) ??
    (await openAceText(file)) ??
    (await openTable(file, isOutcomeHeader)) ??
    openSource(file, listener)
  );
}

type Writers<Summary extends EpisodeSummary> = Partial<Record<FileFormat, Writer<Summary>>>;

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
} satisfies Record<StudyId, object>;

export function writeRun(source: RunSource, format: FileFormat): AsyncIterable<string> {
  const { study } = source.run;
  // A run holds only its own study's episodes.
  const writers = { ...SHARED, ...WRITERS[study] } as Writers<EpisodeSummary>;
  const write = writers[format];
  if (!write)
    throw new InputError(`format: A ${study} run exports as ${Object.keys(writers).join(', ')}.`);
  return write(source);
}
