import { InputError } from '../../engine/core/schema/errors';
import { writePlaybook } from '../../engine/playbook/formats';
import { isPlaybookFormat, PLAYBOOK_FORMATS } from '../../engine/playbook/schema/formats';
import type { SequenceChoice } from '../../engine/playbook/schema/library';
import { writeArchive } from '../../engine/studies/archive';
import { writeFindingsCsv, writeTracesCsv } from '../../engine/studies/audit/csv';
import type { AnyRunSource } from '../../engine/studies/files';
import { writeRun } from '../../engine/studies/formats';
import { ITEMS } from '../../engine/studies/items';
import {
  AUDIT_FORMATS,
  EXPORT_FORMATS,
  ITEM_FORMATS,
  type FileFormat,
  type ItemFormat,
} from '../../engine/studies/schema/files';
import type { ItemKind, WholeItem } from '../../engine/studies/schema/items';
import type { Run } from '../../engine/studies/schema/run';
import type { TraceSource } from '../../engine/traces/files';
import type { TraceSet } from '../../engine/traces/schema/trace';
import { getItem, wholeItems } from '../../store/items';
import { getPlaybook, hasPlaybook, keptPlaybooks } from '../../store/playbooks';
import { rulesInUse } from '../../store/rules';
import { allRuns, assertExportedWhole, getRun, sourceOf } from '../../store/runs';
import {
  allTraceSets,
  getTraceSet,
  hasTraceSet,
  reviewRunsOf,
  sourceOfSet,
} from '../../store/traces';
import { auditOf } from './audit';
import { withConfirmations } from './confirmations';
import { finetuneLinesOf } from './consolidation';
import { regressionSetOf } from './regression';
import { playbookOf } from './run-playbooks';

const FORMATS = { ...AUDIT_FORMATS, ...EXPORT_FORMATS, ...PLAYBOOK_FORMATS, ...ITEM_FORMATS };
const PIECE_CHARACTERS = 1_000_000;

async function* inPieces(texts: AsyncIterable<string> | string[]): AsyncGenerator<string, void> {
  let piece = '';
  for await (const text of texts) {
    piece += text;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

/** Streams into a blob, so that a large export is never one string in memory. */
async function fileOf(
  name: string,
  format: FileFormat,
  texts: AsyncIterable<string> | string[],
  { suffix, type }: { suffix: string; type: string } = FORMATS[format],
): Promise<File> {
  const pieces = inPieces(texts);
  // A response hides why its stream failed.
  let failure: unknown;
  const bytes = new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const next = await pieces.next().catch((error: unknown) => Promise.reject((failure = error)));
      if (next.done) controller.close();
      else controller.enqueue(new TextEncoder().encode(next.value));
    },
  });
  const body = format === 'run-gz' ? bytes.pipeThrough(new CompressionStream('gzip')) : bytes;
  const blob = await new Response(body)
    .blob()
    .catch((error: unknown) => Promise.reject(failure ?? error));
  return new File([blob], name + suffix, { type });
}

async function itemFile<Kind extends ItemKind>(
  id: string,
  item: WholeItem<Kind>,
  format?: FileFormat,
): Promise<File> {
  const { files } = ITEMS[item.kind];
  const own = files ? (Object.keys(files) as FileFormat[]) : ['run' as const];
  const chosen = own.find((one) => one === (format ?? one));
  if (!chosen) throw new InputError(`format: This item exports as ${own.join(', ')}.`);
  const write = files?.[chosen as ItemFormat];
  return fileOf(
    id,
    chosen,
    write ? [await write(item.content)] : writeArchive([], [item as WholeItem]),
  );
}

/** Each run is checked once it has been written, so that a file is whole or is not made. */
async function* sourcesOf(
  sets: TraceSet[],
  runs: Run[],
): AsyncGenerator<AnyRunSource | TraceSource> {
  for (const set of sets) yield sourceOfSet(set);
  for (const { id } of runs.toSorted((a, b) => a.addedAt - b.addedAt)) {
    const run = await getRun(id);
    yield sourceOf(await withConfirmations(run));
    await assertExportedWhole(run);
  }
}

async function tracesFile(id: string, format: FileFormat = 'run'): Promise<File> {
  const set = await getTraceSet(id);
  if (format === 'run' || format === 'run-gz') {
    const { stored } = await rulesInUse(set);
    const rules: WholeItem[] = stored ? [{ kind: 'rules', content: stored.content }] : [];
    return fileOf(id, format, writeArchive(sourcesOf([set], await reviewRunsOf(set)), rules));
  }
  if (format !== 'csv' && format !== 'traces-csv')
    throw new InputError('format: Traces export as run, run-gz, csv, traces-csv.');
  const write = format === 'csv' ? writeFindingsCsv : writeTracesCsv;
  return fileOf(id, format, write(await auditOf(set)), AUDIT_FORMATS[format]);
}

/** In a playbook's format, a run gives what the chosen sequence has learned. */
export async function exportFile(
  id: string,
  format?: FileFormat,
  choice: SequenceChoice = {},
): Promise<File> {
  if (format !== undefined && !Object.hasOwn(FORMATS, format)) {
    throw new InputError(`format: Expected one of ${Object.keys(FORMATS).join(', ')}.`);
  }
  const item = await getItem(id);
  if (item) return itemFile(id, item, format);
  if (await hasTraceSet(id)) return tracesFile(id, format);
  if (format === 'finetune') return fileOf(id, format, await finetuneLinesOf(id, choice));
  if (format === 'regression') return fileOf(id, format, await regressionSetOf(id));
  if (await hasPlaybook(id)) {
    const chosen = format ?? 'playbook';
    if (!isPlaybookFormat(chosen))
      throw new InputError(
        `format: A playbook exports as ${Object.keys(PLAYBOOK_FORMATS).join(', ')}, finetune.`,
      );
    return fileOf(id, chosen, [writePlaybook(await getPlaybook(id), chosen)]);
  }
  if (format && isPlaybookFormat(format))
    return fileOf(id, format, [writePlaybook(await playbookOf(id, choice), format)]);
  const run = await getRun(id);
  const tested = run.spec?.study === 'decisions' && run.spec.traces;
  // Its traces go with a decision test, which cannot go on without them.
  if (tested && (format ?? 'run').startsWith('run') && (await hasTraceSet(tested)))
    return fileOf(id, format ?? 'run', writeArchive(sourcesOf([await getTraceSet(tested)], [run])));
  const source = await sourceOf(await withConfirmations(run));
  const file = await fileOf(id, format ?? 'run', writeRun(source, format ?? 'run'));
  await assertExportedWhole(run);
  return file;
}

/** Every run, set of traces, playbook and item, and no key. */
export async function backup(): Promise<File> {
  const sources = sourcesOf((await allTraceSets()).reverse(), (await allRuns()).reverse());
  const day = new Date().toISOString().slice(0, 10);
  return fileOf(`backup-${day}`, 'run-gz', writeArchive(sources, wholeItems(), keptPlaybooks()));
}
