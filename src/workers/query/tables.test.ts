import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countRows, exportText, importContent, run, useBench, wipe } from '../../../test/lab';
import { report } from './queries';

useBench();
const CELLS =
  'sc,dd,successes,n\n5,1,20,20\n10,1,19,20\n20,1,1,20\n5,2,20,20\n10,2,4,20\n20,2,0,20\n';
const reportOf = async (content) => report((await importContent(content)).imported[0].id);
const countsOf = ({ cells }) => cells.map(({ sc, dd, successes, n }) => [sc, dd, successes, n]);

test('cells from any harness get the whole analysis', async () => {
  const { arms, spentUsd, methods } = await reportOf(CELLS);
  const [arm] = arms;
  expect([arm.n, arm.successes, spentUsd]).toEqual([120, 64, null]);
  expect(arm.boundary.map(({ sc }) => [sc > 10, sc < 20])).toEqual([
    [true, true],
    [false, true],
  ]);
  expect(arm.cliff).toMatchObject({
    from: { sc: 10, dd: 1 },
    to: { sc: 20, dd: 1 },
    drop: expect.closeTo(0.9),
    pairs: 7,
    isCliff: true,
  });
  expect(arm.cells[3]).toMatchObject({ sc: 10, dd: 2, retryInflation: 5, costPerSuccess: null });
  expect(
    arm.predictors.filter(({ spearman }) => spearman === null).map(({ name }) => name),
  ).toEqual(['tokens', 'plan']);
  expect([arm.harness.finding, methods]).toEqual([
    expect.stringContaining('says too little'),
    expect.stringContaining('imported'),
  ]);
});

test.each([
  `\ufeff${CELLS.replaceAll('\n', '\r\n')}`,
  CELLS.replaceAll(',', ';'),
  CELLS.replaceAll(',', '\t'),
  CELLS.replaceAll(',', ' , ').toUpperCase(),
  CELLS.replace(/\w+/g, '"$&"'),
  `Results, March\n\n${CELLS.replaceAll('\n', ',\n,,,\n\n')}`,
  CELLS.replace('sc,dd', 'State Card,dep_density').replaceAll(',20\n', ',20.0\n'),
  gzipSync(CELLS),
])('a table as people save it reads like the clean one (%#)', async (content) => {
  const [{ id }] = (await importContent(CELLS)).imported;
  expect(await importContent(content)).toMatchObject({
    imported: [{ id, isNew: false }],
    problems: [],
  });
});

test('episodes bring arms, pairs, repeats, cost and missing outcomes', async () => {
  const rows = Array.from({ length: 8 }, (_, seed) => [
    `A;3;7;${seed};TRUE;0,5`,
    `B;3;7;${seed};no;0,25`,
  ]).flat();
  const { arms, comparisons, notScored } = await reportOf(
    ['Model;SC;DD;Seed;Success;Cost USD', ...rows, 'A;3;7;0;0;1', 'A;3;7;9;;'].join('\n'),
  );
  expect(notScored).toBe(1);
  expect(arms[0]).toMatchObject({
    name: 'A',
    cells: [{ n: 9, successes: 8, costPerSuccess: 5 / 8 }],
    reruns: { flipped: { k: 1, n: 1 } },
  });
  expect(comparisons).toMatchObject([
    {
      pairs: 8,
      onlyFirst: 8,
      p: expect.closeTo(2 / 256),
      finding: expect.stringMatching(/^A beats B by 100/),
    },
  ]);
});

test('episodes without seeds are never paired', async () => {
  expect((await reportOf('arm,sc,dd,success\nA,5,1,1\nB,5,1,0')).comparisons).toEqual([]);
});

test.each(['csv', 'cells-csv'])(
  'our own %s comes back with its cells, still labelled simulated',
  async (format) => {
    const { id } = await run({
      sc: [10, 40],
      dd: [2],
      episodes: 3,
      arms: [{ name: '=me', agent: { kind: 'bounded' } }],
    });
    const [[before], [after]] = [
      (await report(id)).arms,
      (await reportOf(await exportText(id, format))).arms,
    ];
    expect([after.name, after.simulated, countsOf(after)]).toEqual(['=me', true, countsOf(before)]);
  },
);

test.each([
  ['sc,dd,successes,n\n5,1,11,10', 'Line 2: successes: "11" is more than n'],
  ['sc,dd,successes,n\n\n5,1,2.5,10', 'Line 3: successes: "2.5" is not a whole number'],
  ['sc;dd;successes;n\n5;1;2;1.000', 'thousands separator'],
  ['sc,dd,successes,n\n5,1,2,1,000', 'more values than the header'],
  ['sc,dd,successes,n\n5,,2,10', 'dd: "" must be given'],
  ['sc,dd,successes,n\n0,1,2,10', 'must be above 0'],
  ['sc,dd,successes,n\n5,1,2,999999999', 'that a run holds'],
  ['sc,dd,success,note\n5,1,1,"a\n5,1,0,b', 'Line 2: A quote here never closes'],
  ['sc,dd,success\n5,1,maybe', 'neither a success'],
  ['sc,dd,rate\n5,1,0.5', 'needs either successes and n, or success'],
  ['sc,dd,success,SC\n5,1,1,6', 'appears twice'],
  ['sc,dd,success\n', 'no outcomes'],
])('a bad table is refused with its cause (%#)', async (content, cause) => {
  expect(await importContent(content)).toMatchObject({
    imported: [],
    problems: [{ message: expect.stringContaining(cause) }],
  });
});

test('a damaged table gives a message and no write, or else a run that can be analysed', async () => {
  const junk = fc.constantFrom('', '"', ',', '\n', '-', '0', '9', '.', 'e9', '\0');
  const analysed = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(CELLS.length), fc.nat(3), junk, async (at, lost, added) => {
      await wipe();
      const { imported, problems } = await importContent(
        CELLS.slice(0, at) + added + CELLS.slice(at + lost),
      );
      const [{ id } = {}] = imported;
      if (analysed.has(id)) return;
      if (id) {
        analysed.add(id);
        expect((await report(id)).scored).toBeGreaterThan(0);
      } else
        expect([problems[0].message, await countRows()]).toEqual([
          expect.stringMatching(/^(Line \d+: |The |Its )/),
          0,
        ]);
    }),
    { numRuns: 60 },
  );
});

test('a tiny cell does not hide a cliff, and an empty one harms nothing', async () => {
  const { arms } = await reportOf(
    'arm,sc,dd,successes,n\n#1,5,1,95,100\n#1,9,1,5,100\n#1,5,2,1,1\n#1,9,2,0,1\nb,5,1,0,0',
  );
  expect(arms).toMatchObject([{ name: '#1', cliff: { isCliff: true, to: { sc: 9, dd: 1 } } }]);
});

test('other columns do not matter, whatever they are called or hold', async () => {
  expect((await reportOf('sc,dd,success,total,note\n5,1,1,7,"a,\nb"\n5,1,0,9,c')).scored).toBe(2);
});

test('a table whose first column is PK is no zip archive', async () => {
  const { imported } = await importContent('PK,sc,dd,success\n1,5,1,1\n');
  expect(imported).toMatchObject([{ kind: 'run' }]);
});

test.each([
  `Here you are:\n\n\`\`\`csv\n${CELLS}\`\`\`\n\nTell me, if you like, what else to try.\n`,
  `~~~\r\n${CELLS.replace('5,2,', '~~~\nAnd at DD 2:\n~~~\nsc,dd,successes,n\n5,2,')}~~~`,
  CELLS.replace(/.+/g, (line) => `| ${line.replaceAll(',', ' | ')} |`).replace(
    '\n',
    '\n|---|--:|---|---|\n',
  ),
  'sc,dd,success,n\n5,1,1,20\n10,1,0.95,20\n20,1,.05,20\n5,2,1,20\n10,2,0.2,20\n20,2,0,20',
  'sc;dd;success;trials\n5;1;100%;20\n10;1;95 %;20\n20;1;5,0%;20\n5;2;100%;20\n10;2;20%;20\n20;2;0%;20',
  'sc,dd,Success rate,n\n5,1,100,20\n10,1,95,20\n20,1,5,20\n5,2,100,20\n10,2,20,20\n20,2,0,20',
  CELLS.replace('successes', 'success'),
])('fences, Markdown and rates give the same cells (%#)', async (content) => {
  const [{ id }] = (await importContent(CELLS)).imported;
  expect(await importContent(content)).toMatchObject({ imported: [{ id }], problems: [] });
});

test('a rate of 1.0 stands for all of its n, and a rounded one for the nearest count', async () => {
  const countsIn = async (rows) => countsOf((await reportOf(`sc,dd,success,n\n${rows}`)).arms[0]);
  expect(await countsIn('5,1,1.0,20\n9,1,0.0,20')).toEqual([
    [5, 1, 20, 20],
    [9, 1, 0, 20],
  ]);
  expect(await countsIn('5,1,0.67,3')).toEqual([[5, 1, 2, 3]]);
});

test.each([
  ['sc,dd,success,n\n5,1,1,20\n9,1,0,20', 'could be a count, a rate or one episode'],
  ['sc,dd,success,trials\n5,1,1,20\n9,1,0,20', 'Call it successes or success_rate'],
  ['sc,dd,success,n\n5,1,0.5,3', 'Line 2: success: "0.5" is not a rate that 3 episodes can give'],
  ['sc,dd,success,n\n5,1,.5,10\n9,1,.6,10\n9,2,1.1,10', 'Line 4: success: "1.1" is a rate above 1'],
  ['sc,dd,success,n\n5,1,90,20', 'with its % sign'],
  ['sc,dd,success,n\n5,1,120%,20', 'is a rate above 100'],
  ['sc,dd,success\n5,1,0.9', 'needs a column n'],
  ['```\nsc,dd,success\n```\nMore:\n```\n5,1,maybe\n```', 'Line 6: '],
  [gzipSync(`sc,dd,success\n${'5,1,1\n'.repeat(200_001)}`), 'at most 200,000 rows'],
])('a table that could mislead is refused with its remedy (%#)', async (content, cause) => {
  expect((await importContent(content)).problems).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});

test.each([
  ['agent,model', ['react,m', 'plan,m', 'react,n'], ['m / react', 'm / plan', 'n / react']],
  ['arm,model', ['a,m', 'b,n', 'A,M'], ['a', 'b']],
  ['model', ['big one', 'big\u00a0one', 'Big  one\u200b'], ['big one']],
])('the arms of %s are kept apart, and their spellings are not', async (header, rows, names) => {
  const lines = [`sc,dd,success,${header}`, ...rows.map((row) => `5,1,1,${row}`)];
  expect((await reportOf(lines.join('\n'))).arms.map(({ name }) => name)).toEqual(names);
});

test('the import says what it took each column for, and which it did not read', async () => {
  const { notes } = await importContent(
    'Agent,Model,State Card,DD,Success,N,Cost,Prompt\na,m,5,1,0.5,4,1,v2',
  );
  expect(notes.map(({ message }) => message)).toEqual([
    'Read the outcomes of 4 episodes. Took "Model" with "Agent" for the arm; "State Card" for things to track (SC); "DD" for conditions at once (DD); "Success" for the rate of success, from 0 to 1; "N" for the number of episodes. Did not read "Cost", "Prompt".',
  ]);
});

test('a table with no rows is exported with its header', async () => {
  const [{ id }] = (await importContent(CELLS)).imported;
  expect(await exportText(id, 'steps-csv')).toMatch(/^episode,arm,.*,step,action,.*,probe\n$/);
});
