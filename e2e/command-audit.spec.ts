import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { shopTraces } from '../test/shop';
import { call, DIALECTS, openAi, user } from '../test/traces';
import { test as base } from './command';
import { expect } from './fixtures';

const test = base.extend({
  audit: ({ command }, use) => use((...args) => command.start(['audit', ...args]).ended),
});

const rulesOf = (require, tool = 'refundItems') =>
  `format: faultline-rules\nversion: 1\nrules:\n- {id: local, tool: ${tool}, message: Only in Bath., require: "${require}"}`;
const IN_BATH = rulesOf("calls[0].result.town == 'Bath'");

test("its JSON is the page's report, in each format and for several sets", async ({
  audit,
  command,
  page,
  lab,
}) => {
  const [{ id: saved }] = (await lab.importText(DIALECTS.Anthropic)).imported;
  const backup = await lab.exportText(saved);
  await lab.remove(saved);
  const drops = [
    { 'shop.jsonl': shopTraces(5), 'loan.json': JSON.stringify(openAi) },
    { 'tau.json': DIALECTS.tau2, 'loans.eval': DIALECTS['Inspect eval, zstd'] },
    { 'spans.json': DIALECTS['OTLP, GenAI'] },
    { 'saved.jsonl': backup },
  ];
  for (const drop of drops) {
    const files = Object.entries(drop).map(([name, content]) => [name, [...Buffer.from(content)]]);
    for (const [name, content] of Object.entries(drop)) writeFileSync(command.path(name), content);
    const { imported } = await page.evaluate(
      (given) =>
        window.faultline.importFiles(
          given.map(([name, bytes]) => new File([new Uint8Array(bytes)], name)),
        ),
      files,
    );
    const reports = await Promise.all(imported.map(({ id }) => lab.report(id)));
    expect(reports).toHaveLength('tau.json' in drop ? 2 : 1);
    const { status, stdout } = await audit(...Object.keys(drop).map(command.path), '--json');
    expect(status).toBe(0);
    // Two engines' arithmetic may differ in the last digits.
    const rounded = (text) =>
      JSON.parse(text, (_, value) => (typeof value === 'number' ? +value.toFixed(9) : value));
    expect(rounded(stdout)).toEqual(
      rounded(JSON.stringify(reports.length > 1 ? reports : reports[0])),
    );
    for (const { id } of imported) await lab.remove(id);
  }
});

test('it prints findings, and fails only on the condition that is named', async ({
  audit,
  command,
}) => {
  command.write('loan.json', openAi);
  command.write('shop.jsonl', shopTraces(4));
  command.write('rules.yaml', IN_BATH);
  const [loan, shop] = await Promise.all([
    audit('loan.json'),
    audit('shop.jsonl', '--rules', 'rules.yaml', '--fail-on', 'broken'),
  ]);
  expect(loan.status).toBe(0);
  expect(loan.stdout).toMatch(
    /deny Trace 1, call 2: renew_loan .*\n +copy_id = CP-9\.[^]*\n +The tool refused it\.\n\nCommonest tool errors[^]*no such copy\nA suspect argument, such as an id that the agent never saw, was found in 1 of 1 write/,
  );
  expect(shop.status).toBe(1);
  expect(shop.stdout).toMatch(/Only in Bath\.[^]*Rule local: broken by 2 calls in 2 traces\.\n$/);

  const [flagged, unflagged, unbroken] = await Promise.all([
    audit('loan.json', '--fail-on', 'flagged', '--json'),
    audit('shop.jsonl', '--rules', 'rules.yaml', '--fail-on', 'flagged'),
    audit('loan.json', '--rules', 'rules.yaml', '--fail-on', 'broken'),
  ]);
  expect([flagged.status, unflagged.status, unbroken.status]).toEqual([1, 0, 0]);
  expect(JSON.parse(flagged.stdout).writes).toMatchObject([{ flagged: true }]);
  expect(unbroken.stderr).toContain('No trace calls a tool of the rule "local"');
});

test('bad input gives 2, and no report', async ({ audit, command }) => {
  command.write('loan.json', openAi);
  command.write('wrong.yaml', rulesOf('args.a =='));
  command.write('empty.json', '');
  command.write('cut.jsonl', shopTraces(2).slice(0, -9));
  const spec = resolve('samples/exports/v1.spec.spec.json');
  for (const [args, message] of [
    [[], /Name at least one file/],
    [['missing.json'], /missing\.json cannot be read/],
    [['.'], /cannot be read/],
    [['loan.json', 'empty.json'], /empty\.json: The file is empty/],
    [['cut.jsonl'], /cut\.jsonl/],
    [['loan.json', spec], /spec\.json: It holds no traces/],
    [['loan.json', '--rules', 'wrong.yaml'], /wrong\.yaml: Rule "local", require: .*column/],
    [['loan.json', '--fail-on', 'broken'], /needs --rules/],
    [['loan.json', '--fail-on', 'anything'], /takes flagged or broken/],
  ])
    expect(await audit(...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
});

test('logged text cannot steer the terminal, and a closed pipe keeps the code', async ({
  audit,
  command,
}) => {
  const id = 'X-1\u001b[2J\u009b\u202e\nNo suspect argument';
  const chat = { id, messages: [user('Go.'), ...call('delete_order', { id: 'OR-777', note: id })] };
  command.write('odd.json', Array(500).fill(chat));
  const [text, json] = await Promise.all([audit('odd.json'), audit('odd.json', '--json')]);
  for (const { stdout } of [text, json])
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]|^No suspect argument/mu);
  expect(JSON.parse(json.stdout).writes[0].args.note).toBe(id);

  const { child, ended } = command.start(['audit', 'odd.json', '--fail-on', 'flagged']);
  ended.catch(() => {});
  child.stdout.destroy();
  expect(await new Promise((done) => child.on('exit', done))).toBe(1);
});
