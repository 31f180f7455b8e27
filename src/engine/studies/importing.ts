import { InputError, messageOf } from '../core/schema/errors';
import { counted } from '../core/schema/words';
import type { Reader, Source } from '../io/reader';
import type { Sink } from './files';
import { openFile, READERS } from './formats';
import type { FileMessage, ImportResult } from './schema/files';

const SUPPORTED =
  "Faultline reads agent traces (OpenAI, Anthropic, Claude Code, Codex, Langfuse, LangSmith, LangChain, the AI SDK, Pydantic AI, ATIF, SWE-agent, OpenHands, ShareGPT, tau-bench, tau2, Inspect, OpenTelemetry); its own runs, backups, specs, playbooks, rules, workflows and scenario sets; ACE text, Markdown and Kayba skillbooks; world-model playbooks, episodes and runner logs; the paper's step and episode logs; and CSV with sc and dd columns.";

/** Files that are imported as one, whole or not at all. */
export interface Batch {
  reader: Reader<Sink>;
  sources: Source[];
}

/** Finds the reader of each file. `notes` and `onProgress`, a share from 0 to 1, follow the reading to come. */
export async function sortFiles(
  files: File[],
  onProgress: (share: number) => void = () => {},
): Promise<{ batches: Batch[] } & Omit<ImportResult, 'imported'>> {
  const problems: FileMessage[] = [];
  const notes: FileMessage[] = [];
  const total = files.reduce((bytes, file) => bytes + file.size, 0);
  let done = 0;

  const batches: Batch[] = [];
  for (const file of files) {
    let before = 0;
    try {
      const source = await openFile(file, {
        onBytes(read) {
          onProgress((done += read - before) / total);
          before = read;
        },
        onSkipped(lines) {
          const message = `Skipped ${counted(lines.length, 'line')} of title or comment, the first at line ${lines[0]}.`;
          notes.push({ file: file.name, message });
        },
      });
      const reader = source && READERS.find((candidate) => candidate.recognises(source.first));
      if (!reader)
        throw new InputError(
          file.size === 0 ? 'The file is empty.' : 'Its content was not recognised.',
        );
      const batch = batches.find((other) => reader.together && other.reader === reader);
      if (batch) batch.sources.push(source);
      else batches.push({ reader, sources: [source] });
    } catch (error) {
      problems.push({ file: file.name, message: `${messageOf(error)} ${SUPPORTED}` });
    }
  }

  return { batches, problems, notes };
}
