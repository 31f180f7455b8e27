import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { FileRunStore } from './file-store';

/** What a killed command left, with one episode scored and another under way. */
const SAMPLE = readFileSync('samples/v1.faultline.jsonl.journal');

function opener() {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return async (use, bytes = undefined) => {
    if (bytes) writeFileSync(join(folder, 'journal'), bytes);
    const store = await FileRunStore.open(join(folder, 'journal'));
    return use(store).finally(() => store.close());
  };
}

test('a journal of version 1 opens', async () => {
  await opener()(async (store) => {
    const { run, summaries, journal } = await store.load();
    expect([run.status, summaries.map(({ outcome }) => outcome?.status), journal.length]).toEqual([
      'running',
      ['success', undefined],
      2,
    ]);
    expect((await store.events(0)).at(-1).type).toBe('end');
  }, SAMPLE);
});

test('a write that a kill cut short at any byte is dropped, and the next one lands', async () => {
  const open = opener();
  const afterRun = SAMPLE.indexOf('\n', SAMPLE.indexOf('"run"')) + 1;
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: afterRun, max: SAMPLE.length }), async (size) => {
      const whole = await open(
        (store) => store.load(),
        SAMPLE.subarray(0, SAMPLE.lastIndexOf('\n', size - 1) + 1),
      );
      await open((store) => store.update({ status: 'paused' }), SAMPLE.subarray(0, size));
      expect(await open((store) => store.load())).toEqual({
        ...whole,
        run: { ...whole.run, status: 'paused' },
      });
    }),
    { numRuns: 30 },
  );
});

test.each([
  [
    'of a later version',
    '{"format":"faultline-journal","version":2}\n',
    'not a journal that this version',
  ],
  ['that is damaged midway', String(SAMPLE).replace('{"replies"', '?'), 'cannot be read past byte'],
])('a journal %s is refused', async (_, text, words) => {
  await expect(opener()((store) => store.load(), text)).rejects.toThrow(words);
});
