import { readFileSync } from 'node:fs';
import { csvParse } from 'd3';
import { beforeEach, describe, expect, test } from 'vitest';
import { exportText, importContent, wipe } from '../../../test/lab';
import { loanTraces, NOT_RESERVED, rulesOf } from '../../../test/loans';
import { call, user } from '../../../test/traces';
import { STARTERS } from '../../engine/studies/audit/schema/starters';
import { getTraceSet } from '../../store/traces';
import { auditOf, auditReport, writePage } from './audit';
import { backtest, ruleFaults, toolFields } from './backtest';
import { backup } from './exporting';
import { list, reportOfAny } from './queries';
import { getRules, rulesOfSet, saveEditedRules, saveRules, setRules, storedRules } from './rules';
import { remove } from './runs';
import { setExpected, setToolWrites } from './trace-edits';

const SAMPLE = readFileSync('samples/v1.rules.yaml', 'utf8');
const LOANS = rulesOf('Loans', NOT_RESERVED);
const NEVER = rulesOf('Never', { ...NOT_RESERVED, id: 'never', require: 'false' });

const imported = async (content) => (await importContent(content)).imported[0].id;
const titleInUse = async (id) => (await rulesOfSet(id)).stored?.content.title;

let traces;
beforeEach(async () => {
  await wipe();
  traces = await imported(loanTraces());
});

describe('a rules file', () => {
  test.each([
    ['a BOM and CRLF', `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`],
    ['CR alone', SAMPLE.replaceAll('\n', '\r')],
    ['a title above JSON', `Our rules\n${readFileSync('samples/exports/v1.rules.rules.json')}`],
    ['UTF-16', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le')],
    ['a fence', `\`\`\`yaml\n${SAMPLE}\`\`\`\n`],
  ])('reads the same with %s', async (_name, content) => {
    expect(await imported(content)).toBe(await saveRules(SAMPLE));
  });

  test('comes back the same from YAML and from JSON', async () => {
    const id = await imported(SAMPLE);
    const texts = [await exportText(id), await exportText(id, 'rules-json')];
    expect(texts[0]).toMatch(/^format: faultline-rules\n/);
    expect(JSON.parse(texts[1])).toEqual(await getRules(id));
    await remove(id);
    expect(await storedRules()).toEqual([]);
    expect((await importContent(...texts)).imported).toMatchObject([{ id, kind: 'rules' }]);
  });

  test('is checked in a backup too', async () => {
    await setRules(traces, await saveRules(LOANS));
    const damaged = (await exportText(traces)).replace('!record(', '!rekord(');
    expect((await importContent(damaged)).problems[0].message).toMatch(/Rule "not-reserved"/);
  });

  test.each([
    [
      SAMPLE.replace('seen(args', 'seen(argz'),
      /^Rule "read-first", require: .*argz.*column 6\. Write/,
    ],
    [
      JSON.stringify(rulesOf('x', { ...NOT_RESERVED, when: 'turn >' }), null, 2),
      /^Rule "not-reserved", when: .*column 7\.$/,
    ],
    [SAMPLE.replace('format: faultline-rules\n', ''), /^format: Expected "faultline-rules"/],
    [SAMPLE.replace('    tool: renew', '  tool: renew'), /^It is not valid YAML.*line 8/],
  ])('is refused with its fault, %#', async (content, message) => {
    expect((await importContent(content)).problems).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
    expect(await storedRules()).toEqual([]);
  });
});

describe('the rules of a set', () => {
  test('are the newest that name one of its tools, until it chooses', async () => {
    const loans = await saveRules(LOANS);
    await saveRules(NEVER);
    const other = { ...NOT_RESERVED, tool: 'refund' };
    await saveRules(rulesOf('Shop', other, { ...other, id: 'any', tool: '*' }));
    expect(await titleInUse(traces)).toBe('Never');
    await saveRules(LOANS);
    expect(await titleInUse(traces)).toBe('Loans');

    await setRules(traces, loans);
    await saveRules(NEVER);
    expect(await titleInUse(traces)).toBe('Loans');
    await remove(loans);
    expect(await rulesOfSet(traces)).toEqual({ by: 'removed' });
    await setRules(traces, null);
    expect(await auditReport(traces)).toMatchObject({ rules: null });
    await expect(setRules(traces, traces)).rejects.toThrow('There are no rules');
  });

  test('are counted in the report, the list of writes and the CSV', async () => {
    await saveRules(LOANS);
    const { headlines, rules, traces: rows } = await auditReport(traces);
    expect(headlines.gate).toBe(
      '1 write breaks a rule, in 1 of 4 traces. 1 write could not be checked. No suspect argument was found in 5 writes.',
    );
    const tally = { broken: 1, unchecked: 1, failed: { k: 1, n: 2 }, passing: { k: 0, n: 2 } };
    expect(rules).toMatchObject({ ...tally, byRule: [{ id: 'not-reserved', ...tally }] });
    expect(rows.map(({ broken }) => broken)).toEqual([1, 0, 0, 0]);
    expect((await writePage(traces, 'broken', 0)).rows).toMatchObject([{ name: 'reserved' }]);
    expect((await writePage(traces, 'unchecked', 0)).rows).toMatchObject([{ name: 'unread' }]);
    expect(csvParse(await exportText(traces, 'csv'))[0]).toMatchObject({
      write_decision: 'deny',
      rules_broken: 'not-reserved',
      write_reasons: NOT_RESERVED.message,
    });
  });

  test('give way to those named for one report', async () => {
    const never = await saveRules(NEVER);
    await saveRules(LOANS);
    expect((await reportOfAny(traces, { rules: never })).rules.broken).toBe(5);
    expect((await reportOfAny(traces, { rules: null })).rules).toBeNull();
    expect((await reportOfAny(traces)).rules.broken).toBe(1);
  });

  test('travel in its export, with its choice', async () => {
    await setRules(traces, await saveRules(LOANS));
    const [before, file] = [await auditReport(traces), await exportText(traces)];
    await wipe();
    await importContent(file);
    await saveRules(NEVER);
    expect(await auditReport(traces)).toEqual(before);

    await setRules(traces, null);
    expect(await imported(file)).toBe(`${traces}-2`);
    expect(await imported(loanTraces())).toBe(traces);
  });

  test.each([
    [LOANS, NEVER],
    [NEVER, LOANS],
  ])('are still the newest after a restore, %#', async (older, newer) => {
    for (const file of [older, newer]) await saveRules(file);
    const file = await backup();
    await wipe();
    await importContent(file);
    expect(await titleInUse(traces)).toBe(newer.title);
  });

  test('are replaced by an edit, unless another set uses them', async () => {
    const never = await saveEditedRules(traces, NEVER, await saveRules(LOANS));
    expect(await storedRules()).toMatchObject([{ title: 'Never' }]);
    const other = await imported(loanTraces(2));
    await setRules(other, never.id);
    await saveEditedRules(traces, LOANS, never.id);
    expect([await titleInUse(traces), await titleInUse(other)]).toEqual(['Loans', 'Never']);
    expect((await list()).filter(({ kind }) => kind === 'rules')).toHaveLength(2);
  });
});

describe('the editor', () => {
  const tried = (...rules) => backtest(traces, { rules }, 'test');

  test('offers fields that rules can read, with their values', async () => {
    const [renewal] = await toolFields(traces);
    expect(renewal).toMatchObject({ name: 'renew_loan', keys: ['args.loan_id'] });
    expect(renewal.fields).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          path: 'record(args.loan_id).reserved',
          examples: ['true', 'false'],
        }),
        expect.objectContaining({ path: 'record(args.loan_id).copies[0].days', examples: ['14'] }),
      ]),
    );
    const { rules } = await tried(
      ...renewal.fields.map(({ path }) => ({ ...NOT_RESERVED, require: `dyn(${path}) != null` })),
    );
    for (const { result } of rules) expect(result.unchecked).toBeLessThan(2);
  });

  test('finds what the audit finds, and where', async () => {
    const rules = [NEVER.rules[0], NOT_RESERVED];
    const { rules: results, together } = await tried(...rules);
    await saveRules(rulesOf('Both', ...rules));
    const { byRule, title, ...all } = (await auditReport(traces)).rules;
    expect(together).toEqual(all);
    expect(byRule).toMatchObject(
      results.map(({ result: { stops, refused, right, ...tally } }) => tally),
    );
    expect(results[1].result.stops).toMatchObject({
      failed: { first: [{ name: 'reserved', step: 1 }] },
      passing: { total: 0 },
      unchecked: {
        first: [{ name: 'unread', detail: expect.stringMatching(/^no result.*LN-300/) }],
      },
    });
  });

  test('follows a correction of which tools write', async () => {
    const rule = { ...NEVER.rules[0], tool: '*' };
    expect((await tried(rule)).together.broken).toBe(5);
    await setToolWrites(traces, 'get_loan', true);
    expect((await tried(rule)).together.broken).toBe(8);
  });

  test('tries the sound rules, and names the faults of the rest', async () => {
    const rules = [NOT_RESERVED, { ...NOT_RESERVED, require: 'turn >', message: '' }];
    expect((await ruleFaults(rules))[1]).toEqual({
      id: 'Another rule has this name',
      require: expect.stringMatching(/column 7$/),
      message: 'This is needed',
    });
    expect((await tried(...rules)).rules.map(({ result }) => result?.broken)).toEqual([
      1,
      undefined,
    ]);
  });

  test('tells which of the stopped writes their tool had refused anyway', async () => {
    const renew = (result) => call('renew_loan', { loan_id: 'LN-1' }, result);
    const messages = [user('Renew LN-1.'), ...renew('Error: try later'), ...renew('Renewed.')];
    traces = await imported(JSON.stringify({ success: false, messages }));
    const { broken, refused, stops } = (await tried(NEVER.rules[0])).rules[0].result;
    expect([broken, refused]).toEqual([2, 1]);
    expect(stops.failed.first).toMatchObject([{ refused: true }, { refused: false }]);
  });

  test('follows outcomes that the user adds, and tells a right write in a failed trace', async () => {
    const renewal = (loan_id) => ({ tool: 'renew_loan', args: { loan_id } });
    await saveRules(NEVER);
    expect((await tried(NEVER.rules[0])).rules[0].result).toMatchObject({ right: 0 });
    await setExpected(traces, [
      { trace: 'twice', calls: [renewal('LN-400')] },
      { trace: 'unread', success: false },
    ]);

    const { failed, right, stops } = (await tried(NEVER.rules[0])).rules[0].result;
    expect([failed.n, right]).toEqual([3, 1]);
    expect(stops.failed.first.filter(({ wasRight }) => wasRight)).toMatchObject([
      { name: 'twice', step: 1 },
    ]);
    const { diagnosis } = (await auditOf(await getTraceSet(traces)))[3];
    expect(diagnosis.differences.map(({ kind, step }) => [kind, step])).toEqual([
      ['extra-write', 2],
      ['broken-rule', 2],
    ]);
  });

  test('counts the traces that a rule was tried on', async () => {
    const { passing, stops } = (await tried({ ...NOT_RESERVED, tool: 'get_loan' })).rules[0].result;
    expect([passing.n, stops.passing.callers, stops.failed.callers]).toEqual([2, 1, 2]);
  });

  test('offers a record once, though it was read twice and names itself', async () => {
    const loan = { loan_id: 'LN-1', days: 3 };
    const messages = [
      user('Renew LN-1.'),
      ...call('get_loan', { loan_id: 'LN-1' }, loan),
      ...call('get_loan', { loan_id: 'LN-1' }, { ...loan, fine: 2 }),
      ...call('renew_loan', { loan_id: 'LN-1' }, 'Renewed.'),
    ];
    const [{ fields }] = await toolFields(await imported(JSON.stringify({ messages })));
    expect(new Set(fields.map(({ root }) => root))).toEqual(
      new Set(['args', 'record(args.loan_id)']),
    );
  });

  test('drops a backtest that a later one supersedes', async () => {
    const [first, second] = await Promise.all([tried(NOT_RESERVED), tried(NEVER.rules[0])]);
    expect([first, second.together.broken]).toEqual([null, 5]);
  });

  test.each([
    ['read-first', ['unread']],
    ['no-repeat', ['twice']],
    ['confirmed-first', ['reserved', 'twice', 'twice', 'unread']],
  ])('has a starter %s', async (id, names) => {
    const [tool] = await toolFields(traces);
    const { rules } = await tried({ id, tool: tool.name, ...STARTERS[id].ruleFor(tool) });
    const stops = Object.values(rules[0].result.stops).flatMap(({ first }) => first);
    expect(stops.map(({ name }) => name)).toEqual(names);
  });
});
