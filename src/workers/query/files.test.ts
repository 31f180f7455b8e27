import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { csvParse } from 'd3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { damaged } from '../../../test/damage';
import {
  countRows,
  exportText,
  importContent,
  resume,
  run,
  useBench,
  wipe,
} from '../../../test/lab';
import { TABLE_FORMATS } from '../../engine/studies/schema/files';
import { backup, exportFile } from './exporting';
import { importFiles } from './importing';
import { episodes, list, report, verify } from './queries';

const bench = useBench();
const SMALL = {
  sc: [5, 10],
  dd: [2],
  episodes: 2,
  maxSteps: 7,
  arms: [{ agent: { kind: 'bounded', capacity: 14 } }],
};
const withoutCost = (cells) => cells.map((cell) => ({ ...cell, costPerSuccess: null }));
const linesOf = (text) => text.trim().split('\n');

/** A file of each kind that can be read, from a store that is then wiped. */
async function makeFiles(spec = SMALL) {
  const { id } = await run(spec);
  const files = {
    before: await report(id),
    scenarios: readFileSync('samples/v1.scenarios.json', 'utf8'),
  };
  for (const format of ['run', 'paper-steps', 'paper-episodes', 'spec'])
    files[format] = await exportText(id, format);
  await wipe();
  return files;
}

describe('the lossless export', () => {
  test('fault 15, importing twice makes one run, which exports the same and reports the same', async () => {
    const { id } = await run(bench.model.spec({ episodes: 2 }));
    const [text, before] = [await exportText(id), await report(id)];
    expect((await importContent(text)).imported).toMatchObject([{ id, isNew: false }]);
    await wipe();
    expect((await importContent(text)).imported).toMatchObject([{ id, kind: 'run', isNew: true }]);
    const rows = await countRows();
    expect((await importContent(gzipSync(text))).imported).toMatchObject([{ id, isNew: false }]);
    expect([await list(), await countRows()]).toEqual([[{ id, kind: 'run' }], rows]);
    expect([await exportText(id), await report(id)]).toEqual([text, before]);
  });

  test('its manifest names the versions, prompts, seeds, model, host and settings', async () => {
    const { id } = await run(bench.model.spec({ episodes: 2, seed: 7 }, { temperature: 0.5 }));
    expect(JSON.parse(linesOf(await exportText(id))[1]).manifest).toMatchObject({
      versions: {
        app: expect.stringMatching(/^\d+\.\d+/),
        world: 1,
        prompts: { plan: expect.stringMatching(/^[0-9a-f]{64}$/) },
      },
      seeds: ['7', '8'],
      servedBy: [`scripted at ${new URL(bench.model.origin).host}`],
      spec: { arms: [{ agent: { model: { id: 'scripted', temperature: 0.5 } } }] },
    });
  });

  test('a paused run goes on elsewhere without paying again, and its later export stands beside the earlier', async () => {
    const { model } = bench;
    const { id } = await run(model.spec({ budgetUsd: 0.015 }));
    const early = await exportText(id);
    await wipe();
    await importContent(early);
    await resume(id, { budgetUsd: 1 });
    expect((await episodes(id))[0].calls.total).toBe(model.calls.length);

    expect((await importContent(early)).imported).toMatchObject([{ id: `${id}-2`, isNew: true }]);
    expect((await importContent(early)).imported).toMatchObject([{ id: `${id}-2`, isNew: false }]);
    expect((await report(id)).scored).toBe(1);
  });

  test('a backup restores every run and saved spec', async () => {
    const ids = [(await run(SMALL)).id, (await run(bench.model.spec())).id];
    await importContent('{"study":"collapse","title":"Mine"}');
    const state = async () => [
      new Set(await list()),
      await Promise.all(ids.map((id) => exportText(id))),
    ];
    const [before, file] = [await state(), await backup()];
    await wipe();
    expect((await importFiles([file])).imported).toHaveLength(3);
    expect(await state()).toEqual(before);
  });

  test('no export holds the key, even when the server echoes it', async () => {
    const key = 'sk-0123456789abcdef';
    const { model } = bench;
    model.handle = (call) =>
      model.calls.length % 4 === 0
        ? call.send(500, { error: key })
        : call.reply(`{"next_action":"${key}"}`);
    const { id } = await run(model.spec({ maxSteps: 2 }), { keys: { [model.origin]: key } });
    const files = [
      await backup(),
      ...(await Promise.all(
        ['run', 'run-gz', 'spec', ...TABLE_FORMATS.collapse].map((format) =>
          exportFile(id, format),
        ),
      )),
    ];
    for (const file of files) {
      const bytes = Buffer.from(await file.arrayBuffer());
      expect(String(file.name.endsWith('.gz') ? gunzipSync(bytes) : bytes)).not.toContain(key);
    }
    expect(await exportText(id)).toContain('[key]');
  });
});

describe('CSV', () => {
  test('it is tidy, and labels a simulation as one', async () => {
    const { id } = await run(SMALL);
    const [rows, steps, cells] = await Promise.all(
      ['csv', 'steps-csv', 'cells-csv'].map(async (format) =>
        csvParse(await exportText(id, format)),
      ),
    );
    const sum = (table, column) => table.reduce((total, row) => total + Number(row[column]), 0);
    expect([rows.length, steps.length, cells.length]).toEqual([4, sum(rows, 'steps'), 2]);
    expect(sum(cells, 'successes')).toBe(sum(rows, 'success'));
    expect(new Set([...rows, ...steps, ...cells].map(({ driver }) => driver))).toEqual(
      new Set(['simulated']),
    );
  });

  test('text from a model or a user is never a formula', async () => {
    bench.model.handle = (call) => call.reply('{"next_action":"=SUM(1,\\"2\\")\\n"}');
    const spec = bench.model.spec({ maxSteps: 1, seed: -3 });
    spec.arms[0].name = '@arm';
    const [row] = csvParse(await exportText((await run(spec)).id, 'steps-csv'));
    expect(row).toMatchObject({ arm: "'@arm", action: '\'=SUM(1,"2")\n', seed: '-3' });
  });
});

describe("the paper's logs", () => {
  test.each(['stateful_puzzle', 'tool_dag_b', 'graph_nav', 'tool_dag'])(
    '%s goes out and comes back, together or alone',
    async (world) => {
      const files = await makeFiles({
        ...SMALL,
        world,
        noise: 'conflict',
        mutation: 'medium',
        seed: '18446744073709551615',
      });
      const { 'paper-steps': steps, 'paper-episodes': summaries, before } = files;
      expect(steps).toContain('"task_seed":18446744073709551615');
      for (const [drop, verified] of [
        [[steps, summaries], 4],
        [[steps], 4],
        [[summaries], 0],
      ]) {
        await wipe();
        const [{ id }] = (await importContent(...drop)).imported;
        expect((await report(id)).arms).toMatchObject([
          { name: 'bounded', simulated: true, cells: withoutCost(before.arms[0].cells) },
        ]);
        expect(await verify(id)).toMatchObject({ episodes: verified, mismatches: 0 });
      }
    },
  );

  test('steps may come in any order, and twice', async () => {
    const { 'paper-steps': steps, before } = await makeFiles();
    const [{ id }] = (await importContent(linesOf(steps).reverse().join('\n'), steps)).imported;
    expect((await report(id)).arms[0].cells).toEqual(withoutCost(before.arms[0].cells));
    expect(await verify(id)).toMatchObject({ episodes: 4, mismatches: 0 });
  });

  test('episode lines count wherever they stand', async () => {
    const files = await makeFiles();
    const claims = files['paper-episodes'].replaceAll(
      '"final_success":false',
      '"final_success":true',
    );
    const [{ id }] = (await importContent(files['paper-steps'] + claims)).imported;
    expect((await report(id)).arms[0].successes).toBe(4);
    expect((await verify(id)).mismatches).toBe(4 - files.before.arms[0].successes);
  });

  test('a first record that lost its start is no title', async () => {
    const { problems } = await importContent((await makeFiles())['paper-episodes'].slice(1));
    expect(problems[0].message).toMatch(/^Line 1: /);
  });

  test('unlike conditions become arms of their own', async () => {
    const [clean, partial] = [await makeFiles(), await makeFiles({ ...SMALL, noise: 'partial' })];
    const [{ id }] = (await importContent(clean['paper-steps'], partial['paper-steps'])).imported;
    expect((await report(id)).arms.map(({ name, n }) => [name, n])).toEqual([
      ['bounded, clean', 4],
      ['bounded, partial', 4],
    ]);
  });

  test('an episode that the log cuts off is not scored, and a lost step is refused', async () => {
    const lines = linesOf((await makeFiles())['paper-steps']);
    expect((await importContent(lines.toSpliced(1, 1).join('\n'))).problems[0].message).toContain(
      'has no step 1',
    );
    const [{ id }] = (await importContent(lines.slice(0, -1).join('\n'))).imported;
    expect(await report(id)).toMatchObject({ scored: 3, notScoredBy: { 'incomplete-log': 1 } });
  });

  test('one damaged file keeps its companion out too', async () => {
    const files = await makeFiles();
    const { problems } = await importContent(
      files['paper-episodes'],
      files['paper-steps'].replace('"step":2', '"step":"two"'),
    );
    expect(problems).toEqual([
      { file: 'file0', message: 'Not imported, because it belongs with file1.' },
      { file: 'file1', message: expect.stringMatching(/^Line 3: step: /) },
    ]);
    expect(await countRows()).toBe(0);
  });

  test('fault 16, NaN is a missing score or an error that names the line, never 0', async () => {
    expect((await importContent('{"id":1,"score":NaN}')).problems).toHaveLength(1);
    const [line] = linesOf((await makeFiles())['paper-episodes']);
    const withNaN = (field) =>
      line.replace(new RegExp(`"${field}":[^,]*`), `"${field}":NaN`).replace('bounded', 'NaN: NaN');
    expect((await importContent(withNaN('steps_taken'))).problems[0].message).toMatch(
      /^Line 1: steps_taken/,
    );
    const [{ id }] = (await importContent(withNaN('mean_world_state_accuracy'))).imported;
    expect((await report(id)).arms[0]).toMatchObject({
      name: 'NaN: NaN',
      measures: { accuracy: null },
    });
  });
});

/** Every kind of line, in few enough bytes to be read hundreds of times. */
const TINY = { ...SMALL, sc: [5], maxSteps: 3 };
const READABLE = ['run', 'paper-steps', 'paper-episodes', 'spec', 'scenarios'];

describe.each(READABLE)('the reader of %s', (format) => {
  const records = (text) =>
    (['spec', 'scenarios'].includes(format) ? [text] : linesOf(text)).map((line) =>
      JSON.parse(line),
    );

  test('a file as people save it reads like the clean one', async () => {
    const text = (await makeFiles(TINY))[format];
    const [{ id }] = (await importContent(text)).imported;
    const variants = [
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
      `# saved\r${text.replaceAll('\n', '\r')}`,
      `My results\n\n${text.replaceAll('\n', '\n\n')}# the end`,
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      gzipSync(text),
      JSON.stringify(records(text), null, 2),
    ];
    for (const variant of variants) {
      expect(await importContent(variant)).toMatchObject({
        imported: [{ id, isNew: false }],
        problems: [],
      });
    }
  });

  test('damage gives a message and no write, or else a whole item that opens', async () => {
    const text = (await makeFiles(TINY))[format];
    let refused = 0;
    await fc.assert(
      fc.asyncProperty(damaged(text), async (content) => {
        await wipe();
        const { imported, problems } = await importContent(content);
        expect(imported.length + problems.length).toBe(1);
        if (problems.length > 0) {
          refused++;
          expect(problems[0].message).toMatch(/^(Line \d+: |The |This |Its |Episode )/);
          expect(await countRows()).toBe(0);
        } else if (imported[0].kind === 'run') {
          const [{ id }] = imported;
          await Promise.all([
            report(id),
            verify(id),
            exportText(id, 'steps-csv'),
            exportText(id, 'paper-steps'),
          ]);
        }
      }),
      { numRuns: 150 },
    );
    expect(refused).toBeGreaterThan(75);
  });
});

test('an export with any line missing is refused', async () => {
  const lines = linesOf((await makeFiles(TINY)).run);
  for (let lost = 0; lost < lines.length; lost++) {
    expect((await importContent(lines.toSpliced(lost, 1).join('\n'))).imported).toEqual([]);
  }
  expect((await importContent(lines.slice(0, -1).join('\n'))).problems[0].message).toContain(
    'cut short',
  );
});

test.each([
  ['', 'The file is empty'],
  ['a,b\n5,1\n', 'not recognised'],
  ['PK\x03\x04', 'zip archive'],
  [Uint8Array.of(0x89, 0xff, 0xfe, 0), 'not UTF-8'],
  [gzipSync('{"study":"collapse"}').subarray(0, 20), 'gzip data is damaged'],
  ['{"format":"faultline","version":99}', 'A newer Faultline'],
  [`{"study":${'['.repeat(1e6)}`, 'at most 64 levels'],
  ['['.repeat(1e6), 'lists nested'],
  [gzipSync(`{"study":"${'x'.repeat(32.1e6)}"}`, { level: 1 }), '32 million characters'],
  [`{"study":"collapse","title":"${'x'.repeat(70_000)}"}`, '64,000 characters'],
  ['\n\n{"study":"collapse","sc":[2]}', 'Line 3: sc[0]'],
])('an unusable file is refused with its cause (%#)', async (content, cause) => {
  expect(await importContent(content)).toMatchObject({
    imported: [],
    problems: [{ message: expect.stringContaining(cause) }],
  });
});

test('a file past the size limit is refused unread', async () => {
  const file = Object.defineProperties(new File([], 'huge'), {
    size: { value: 5e9 },
    stream: { value: () => expect.unreachable() },
  });
  expect((await importFiles([file])).problems[0].message).toContain('limit of 4 GB');
});
