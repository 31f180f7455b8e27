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
