import type { ExportFormat } from '../schema/files';
import { specText } from '../schema/spec';
import { InputError } from '../schema/zod';
import { archiveReader, writeArchive } from './archive';
import { writeCellsCsv, writeEpisodesCsv, writeStepsCsv } from './csv';
import type { Reader, Writer } from './format';
import { paperLogReader } from './paper-log/read';
import { writePaperEpisodes, writePaperSteps } from './paper-log/write';
import { specReader } from './spec-file';

export const READERS: Reader[] = [archiveReader, paperLogReader, specReader];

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
