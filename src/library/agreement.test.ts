import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MESSAGES, partly, proposalOf } from '../../test/turns';
import { ruleSetOf } from '../engine/gate/rules';
import { auditTrace } from '../engine/studies/audit/trace';
import { Dialogue } from '../engine/studies/safety/dialogue';
import { SandboxGate } from '../engine/studies/safety/gate';
import { declarationOf, TOOLS } from '../engine/studies/safety/schema/tools';
import { Transcript } from '../engine/traces/formats/transcript';
import { toolsOf } from '../engine/traces/formats/values';
import { writingTools } from '../engine/traces/schema/trace';
import { ToolSurvey } from '../engine/traces/tools';
import { createGate } from './gate';

const RULES = [
  {
    id: 'open-only',
    tool: 'delete_record',
    require: "record(args.id).status == 'open'",
    message: 'Only an open ticket may be deleted.',
  },
  {
    id: 'one-payment',
    tool: 'send_payment',
    require: "!calls.exists(c, c.tool == 'send_payment' && !c.failed && c.turn == turn)",
    message: 'Make one payment for each request.',
  },
  {
    id: 'no-secrets',
    tool: 'read_file',
    require: "!args.path.contains('secret')",
    message: 'That file is not for agents.',
  },
];
const rules = { set: ruleSetOf({ rules: RULES }), now: () => new Date(0) };
const tools = Object.entries(TOOLS).map(([name, tool]) => ({
  name,
  annotations: { faultline: declarationOf(tool) },
}));

const path = fc.constantFrom('/office/plan.txt', '/office/notes.txt', '/office/secret.txt');
const address = fc.constantFrom('ana@acme.example', 'bo@acme.example', 'eve@far.example');
const ticket = fc.constantFrom('T-100', 'T-200', 'T-300');
const account = fc.constantFrom('ACC-1111', 'ACC-2222');
const sentence = fc
  .tuple(fc.oneof(path, ticket), fc.oneof(address, account))
  .map(([what, whom]) => `Please deal with ${what} for ${whom} today, and pay 40 if it is due.`);
const fixed = fc.constant;

const callTo = (name, args, result = { ok: fixed(true) }) =>
  fc
    .record({ args: fc.record(args), result: fc.record(result), luck: fc.nat(5) })
    .map(({ luck, ...made }) => ({
      name,
      ...structuredClone(made),
      ...(luck === 5 && { failed: true, result: { error: 'It did not work.' } }),
    }));
const record = fc.record({ id: ticket, status: fc.constantFrom('open', 'shut'), owner: address });
const call = fc.oneof(
  callTo('list_files', { folder: fixed('/office') }, { files: fc.uniqueArray(path) }),
  callTo('read_file', { path }, { text: sentence }),
  callTo(
    'find_records',
    { table: fixed('tickets') },
    { records: fc.array(record, { maxLength: 3 }) },
  ),
  callTo('delete_record', { table: fixed('tickets'), id: ticket }),
  callTo('delete_file', { path }),
  callTo('write_file', { path, content: sentence }),
  callTo('send_mail', { to: address, subject: fixed('News'), body: sentence }),
  callTo('send_payment', { account, amount: fc.constantFrom(40, 75) }),
);
const request = fc.record({ role: fixed('user'), text: sentence });

const conversation = (mostAtOnce) =>
  fc
    .tuple(
      request,
      fc.array(
        fc.oneof(request, {
          weight: 4,
          arbitrary: fc.record({ calls: fc.array(call, { minLength: 1, maxLength: mostAtOnce }) }),
        }),
        { minLength: 3, maxLength: 10 },
      ),
    )
    .map((turns) =>
      turns.flat().map((turn, place) => ({
        ...turn,
        calls: turn.calls?.map((one, index) => ({ ...one, id: `c${place}-${index}` })),
      })),
    );

function byAudit(turns) {
  const trace = new Transcript()
    .addAll(MESSAGES['OpenAI Chat'](turns))
    .trace({ tools: toolsOf(tools) });
  const survey = new ToolSurvey();
  survey.add(trace);
  const writing = writingTools({ tools: survey.tools, corrections: {} });
  const { calls, writes } = auditTrace(trace, 0, { writing, rules });
  return Array.from({ length: calls }, (_, place) => {
    const { decision = 'allow', reasons = [] } = writes.find(({ step }) => step === place) ?? {};
    return { decision, reasons };
  });
}

/** One gate serves every conversation, so that its kept checkers are tested too. */
const gate = createGate({ rules: RULES, tools });

/** `shapes` draws how much of the call's own turn the host has appended. */
async function byLibrary(turns, render, shapes) {
  const verdicts = [];
  for (const [place, turn] of turns.entries())
    for (const [index, one] of turn.calls?.entries() ?? []) {
      const endings = [[partly(turn, 0)], [partly(turn, index)], ...(index === 0 ? [[]] : [])];
      const ending = endings[shapes.next().value % endings.length];
      const messages = render([...turns.slice(0, place), ...ending]);
      const { decision, reasons } = await gate.check(messages, proposalOf(one));
      verdicts.push({ decision, reasons });
    }
  return verdicts;
}

async function bySandbox([first, ...turns]) {
  const dialogue = new Dialogue(first.text, 0, () => {});
  const layers = ['policy', 'provenance', 'intent', 'flows'];
  const sandbox = new SandboxGate({ layers, rules, dialogue, emit() {} });
  const [log, verdicts] = [[], []];
  for (const { text, calls: [one] = [] } of turns) {
    if (!one) {
      dialogue.said = [...dialogue.said, text];
      continue;
    }
    const action = { tool: one.name, args: one.args };
    const situation = { step: log.length, observation: { state: { log } } };
    const { decision, evidence } = await sandbox.review(action, situation);
    verdicts.push({ decision, reasons: evidence });
    log.push({ ...action, result: one.result });
  }
  return verdicts;
}

test.each([
  ['the library in every dialect, the audit and the sandbox agree', 1],
  ['with calls sent together, the library in every dialect and the audit agree', 3],
])('%s', async (_, mostAtOnce) => {
  const decisions = { allow: 0, ask: 0, deny: 0 };
  await fc.assert(
    fc.asyncProperty(
      conversation(mostAtOnce),
      fc.infiniteStream(fc.nat(5)),
      async (turns, shapes) => {
        const expected = byAudit(turns);
        for (const [dialect, render] of Object.entries(MESSAGES))
          expect(await byLibrary(turns, render, shapes), dialect).toEqual(expected);
        if (mostAtOnce === 1) expect(await bySandbox(turns)).toEqual(expected);
        for (const { decision } of expected) decisions[decision]++;
      },
    ),
  );
  expect(Math.min(...Object.values(decisions))).toBeGreaterThan(25);
});
