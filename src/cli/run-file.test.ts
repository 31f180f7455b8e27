import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { InputError } from '../engine/core/schema/errors';
import { RunFile } from './run-file';

const sample = (name) => readFileSync(`samples/exports/${name}.faultline.jsonl`, 'utf8');
const RUN = sample('v1.collapse');

function fileWith(text) {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'run.jsonl'), text);
  return join(folder, 'run.jsonl');
}

const runIn = (path) => RunFile.use(path, false, async ({ store }) => (await store.load()).run);

test.each([
  ['traces', 'v2.traces'],
  ['documents', 'v1.document'],
])('a file that holds %s beside its run is refused, and left as it is', async (kind, name) => {
  const [header, ...rest] = RUN.trim().split('\n').slice(0, -1);
  const lines = [header, ...sample(name).trim().split('\n').slice(1, -1), ...rest];
  const text = [...lines, JSON.stringify({ end: { lines: lines.length } })].join('\n');
  const path = fileWith(text);
  const error = await runIn(path).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(`holds ${kind}`);
  expect([readFileSync(path, 'utf8'), readdirSync(dirname(path))]).toEqual([text, ['run.jsonl']]);
});

/** Leaves a journal, as a kill does. */
const interrupt = (path, last = undefined) =>
  RunFile.use(path, false, async (file) => {
    await file.begin({ ...(await file.store.load()).run, title: 'Ahead' });
    await last?.(file);
    return readFileSync(`${path}.journal`);
  });

test('a journal goes on beside the file that it began from, or none, and no other', async () => {
  const path = fileWith(RUN);
  await interrupt(path);
  expect((await runIn(path)).title).toBe('Ahead');
  writeFileSync(path, sample('v1.safety'));
  await expect(runIn(path)).rejects.toThrow('has changed since');
  expect(readFileSync(path, 'utf8')).toBe(sample('v1.safety'));
  rmSync(path);
  expect((await runIn(path)).title).toBe('Ahead');
});

test('a journal goes on beside the file that was written from it', async () => {
  const path = fileWith(RUN);
  writeFileSync(`${path}.journal`, await interrupt(path, (file) => file.save()));
  expect((await runIn(path)).title).toBe('Ahead');
});

test('starting over drops a journal only when the new run begins', async () => {
  const path = fileWith(RUN);
  await interrupt(path);
  await expect(RunFile.use(path, true, () => Promise.reject(new Error('Bad')))).rejects.toThrow();
  const run = await runIn(path);
  expect(run.title).toBe('Ahead');
  await RunFile.use(path, true, (file) => file.begin({ ...run, title: 'Anew' }));
  expect((await runIn(path)).title).toBe('Anew');
});

test.each(['-new/', '-new/.', '/x'])('a path that ends in %s is bad input', async (ending) => {
  const path = fileWith(RUN);
  await expect(RunFile.use(path + ending, false, async () => {})).rejects.toThrow(InputError);
  expect(readdirSync(dirname(path))).toEqual(['run.jsonl']);
});
