/** Reading a spec and the things that it names, with the readers that the page has. */
import { existsSync, openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../engine/core/schema/errors';
import { withoutNulls } from '../engine/core/schema/json';
import type { Source } from '../engine/io/reader';
import { openSource, type Listener } from '../engine/io/source';
import { modelsOf } from '../engine/models/schema/endpoints';
import { archiveReader } from '../engine/studies/archive';
import type { Sink } from '../engine/studies/files';
import { sortFiles, type Batch } from '../engine/studies/importing';
import { PRESETS } from '../engine/studies/presets';
import type { FileMessage } from '../engine/studies/schema/files';
import { parseSpec, type Spec } from '../engine/studies/schema/spec';

const UNHEEDED: Listener = { onBytes() {}, onSkipped() {} };

/** Takes whatever a file holds, and keeps none of it. */
export const DISCARDING: Sink = {
  async episode() {},
  async run() {},
  async trace() {},
  async traceSet() {},
  item() {},
  playbook() {},
  note() {},
};

export async function fileAt(path: string, name = path): Promise<File> {
  try {
    // A pipe can be read only once, and the readers look at a file's start several times.
    return new File(
      [(await stat(path)).isFile() ? await openAsBlob(path) : await readFile(path)],
      name,
    );
  } catch (error) {
    throw new InputError(`${path} cannot be read. ${messageOf(error)}`);
  }
}

export function naming(path: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  };
}

/** Rejects with the first problem. The notes grow as the batches are read. */
export async function batchesOf(
  files: File[],
): Promise<{ batches: Batch[]; notes: FileMessage[] }> {
  const { problems, ...sorted } = await sortFiles(files);
  if (problems[0]) throw new InputError(`${problems[0].file}: ${problems[0].message}`);
  return sorted;
}

export function namesOf({ sources }: Batch): string {
  return sources.map(({ name }) => name).join(', ');
}

export function readBatch(batch: Batch, sink: Sink): Promise<void> {
  return batch.reader.read(batch.sources, sink).catch(naming(namesOf(batch)));
}

export async function readInto(sink: Sink, paths: string[]): Promise<void> {
  const { batches } = await batchesOf(await Promise.all(paths.map((path) => fileAt(path))));
  for (const batch of batches) await readBatch(batch, sink);
}

/** A regression set is a backup that holds one decision test's spec, beside what that names. */
async function regressionSpecIn(source: Source): Promise<Spec> {
  const specs: Spec[] = [];
  await source.each(
    (record) => void ('spec' in record && specs.push(parseSpec(record.spec))),
    '"spec"',
  );
  if (specs[0]?.study === 'decisions' && specs.length === 1) return specs[0];
  throw new InputError('This is a run. To go on with it, give its spec, and this file as --out.');
}

/** Whether the file holds what its spec names, as a regression set does. */
export async function isOwnLibrary(path: string): Promise<boolean> {
  const source =
    existsSync(path) &&
    (await stat(path)).isFile() &&
    (await openSource(await fileAt(path), UNHEEDED));
  return Boolean(source && archiveReader.recognises(source.first));
}

async function specIn(file: File): Promise<Spec> {
  const source = await openSource(file, UNHEEDED);
  const specs: Spec[] = [];
  if (source && archiveReader.recognises(source.first)) return regressionSpecIn(source);
  await source?.each((record) => void specs.push(parseSpec(withoutNulls(record))));
  if (specs[0] && specs.length === 1) return specs[0];
  throw new InputError('Expected one spec, as a JSON object.');
}

/** A preset's id goes before a file of the same name, which `./` reaches. */
export async function readSpec(name: string): Promise<Spec> {
  const preset = PRESETS.find(({ id }) => id === name);
  if (!preset && !existsSync(name))
    throw new InputError(
      `There is no file or preset "${name}". "faultline presets" lists the presets.`,
    );
  if (!preset) return specIn(await fileAt(name)).catch(naming(name));
  const spec = parseSpec(preset.spec);
  if (modelsOf(spec).length === 0) return spec;
  throw new InputError(
    `This preset needs a model of your choice. Save it with "faultline presets ${name} > spec.json", and name the model there.`,
  );
}
