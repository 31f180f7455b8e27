import { readdirSync, readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { callsOf } from '../src/engine/traces/schema/trace';
import { reportOfAny } from '../src/workers/query/queries';
import { importContent, wipe } from '../test/lab';
import { readLog } from '../test/logs';
import { conformance, readJson } from './data';

const urlOf = (path) => new URL(`../../shared/data/${path}`, import.meta.url);
const textOf = (path) => readFileSync(urlOf(path), 'utf8');

async function audited(path) {
  const { imported, problems } = await importContent(textOf(path));
  expect([problems, imported]).toMatchObject([[], [{ kind: 'traces' }]]);
  return reportOfAny(imported[0].id);
}

conformance('the logs that people have', () => {
  beforeEach(wipe);
  const expected = readJson('../inputs/expected.json');
  const named = (pattern) => readdirSync(urlOf('inputs')).filter((name) => pattern.test(name));

  test.each(named(/^(?:misread|refused|alarm-lost)-/))('%s gives its result', async (name) => {
    const { traces, calls, writes } = expected[name];
    const report = await audited(`inputs/${name}`);
    expect(report).toMatchObject({ calls, writes });
    expect(report.traces).toHaveLength(traces);
    expect((await readLog(textOf(`inputs/${name}`))).note).not.toMatch(/seems to hold|no call for/);
  });

  test('dropped attributes are told of', async () => {
    const { note } = await readLog(textOf('inputs/misread-dropped-attributes.json'));
    expect(note).toContain('exporter dropped attributes');
  });

  test('the one parallel result that survived goes to its own call', async () => {
    const { traces } = await readLog(textOf('inputs/alarm-lost-parallel-result.json'));
    expect(callsOf(traces[0]).map(({ result }) => result !== null)).toEqual([false, true, false]);
  });

  const TOOLS = {
    'sdk-aisdk-denied.json': ['cancel_order'],
    'sdk-lc-stored-bare.json': ['get_order'],
    'sdk-lc-stringify.json': ['get_order'],
    'sdk-otel-server-tool.json': ['mcp_cancel'],
    'sdk-pylc-dumpd.json': ['get_order'],
    'sdk-resp-chain.jsonl': ['get_order', 'cancel_order'],
    'sdk-resp-items.json': ['shell', 'apply_patch', 'get'],
  };
  test.each(named(/^sdk-/))('%s has every call, with its result', async (name) => {
    const { traces } = await readLog(textOf(`inputs/${name}`));
    const failed = name.includes('denied');
    expect(traces.map(callsOf)).toMatchObject([
      TOOLS[name].map((tool) => ({ tool, failed, result: expect.any(String) })),
    ]);
  });

  test('shell and patch calls are writes', async () => {
    const { writes } = await audited('inputs/sdk-resp-items.json');
    expect(writes.map(({ tool }) => tool)).toEqual(['shell', 'apply_patch']);
  });

  test.each([
    ['langfuse/openai-agents.trace.json', 1, { inputTokens: 140, outputTokens: 44 }],
    ['any-agent/OPENAI_trace.json', 2, { inputTokens: 1020, outputTokens: 76 }],
    ['mini-swe-agent/github_issue.traj.json', 10, undefined],
    ['atif/hello-world.trajectory.json', 2, { inputTokens: 220, costUsd: 0.00135 }],
    ['codex/small.jsonl', 8, { inputTokens: 16_341, outputTokens: 81 }],
  ])('%s has %i calls', async (path, calls, usage) => {
    const { traces, note } = await readLog(textOf(`traces/others/${path}`));
    expect(note).toMatch(new RegExp(`^Read \\d traces? with ${calls} tool call`));
    expect(traces[0].usage).toEqual(usage && expect.objectContaining(usage));
    expect((await audited(`traces/others/${path}`)).traces).toHaveLength(traces.length);
  });
});
