import type { ExportFormat } from '../schema/files';
import { specText } from '../schema/spec';
import { InputError } from '../schema/zod';
import { archiveReader, writeArchive } from './archive';
import { writeCellsCsv, writeEpisodesCsv, writeStepsCsv } from './csv';
import type { Reader, Source, Writer } from './format';
import { isOutcomeHeader, outcomesReader } from './outcomes';
import { paperLogReader } from './paper-log/read';
import { writePaperEpisodes, writePaperSteps } from './paper-log/write';
import { openSource, type Listener } from './source';
import { specReader } from './spec-file';
import { openTable } from './table';

export const READERS: Reader[] = [archiveReader, paperLogReader, outcomesReader, specReader];

/** Null for a file that is neither a table of outcomes nor JSON. */
export async function openFile(file: File, listener: Listener): Promise<Source | null> {
  return (await openTable(file, isOutcomeHeader)) ?? openSource(file, listener);
}

export const WRITERS: Record<ExportFormat, Writer> = {
  run: (source) => writeArchive([source]),
  'run-gz': (source) => writeArchive([source]),
  csv: writeEpisodesCsv,
  'steps-csv': writeStepsCsv,
  'cells-csv': writeCellsCsv,
  'paper-steps': writePaperSteps,
  'paper-episodes': writePaperEpisodes,
  async *spec({ run }) {
    if (!run.spec) throw new InputError('An imported log has no spec.');
    yield specText(run.spec);
  },
};
