import { beforeEach, expect, test } from 'vitest';
import { importFiles } from '../src/workers/query/importing';
import { reportOfAny } from '../src/workers/query/queries';
import { draftWorkflowFrom, sampleTask } from '../src/workers/query/workflows';
import { exportText, wipe } from '../test/lab';
import { conformance, readJson, readText } from './data';

async function imported(path) {
  const result = await importFiles([new File([readText(`../${path}`)], path.split('/').at(-1))]);
  expect(result).toMatchObject({ imported: [{}], problems: [] });
  return { ...result.imported[0], notes: result.notes };
}

conformance('small inputs with a known result', () => {
  beforeEach(wipe);

  const expected = Object.entries(readJson('../inputs/expected.json'));
  const inputs = (prefix) => expected.filter(([name]) => name.startsWith(prefix));

  test.each(inputs('alarm-'))(
    '%s raises no false alarm',
    async (name, { traces, calls, writes }) => {
      const report = await reportOfAny((await imported(`inputs/${name}`)).id);
      expect(report).toMatchObject({ calls, writes });
      expect(report.traces).toHaveLength(traces);
    },
  );

  test.each(inputs('table-'))(
    '%s gives its arms and episodes',
    async (name, { kind, arms, episodes }) => {
      const item = await imported(`inputs/${name}`);
      const report = await reportOfAny(item.id);
      expect([item.kind, report.arms.length, report.scored]).toEqual([kind, arms, episodes]);
      expect(item.notes[0].message).toContain('"sc" for things to track');
    },
  );

  test.each(inputs('playbook-'))('%s gives its entries', async (name, { kind, entries }) => {
    const item = await imported(`inputs/${name}`);
    expect(item.kind).toBe(kind);
    expect(JSON.parse(await exportText(item.id, 'playbook')).entries).toHaveLength(entries);
  });

  test.each(inputs('tools-'))('%s gives a draft', async (name, wanted) => {
    const { workflow } = await draftWorkflowFrom({ tools: readText(`../inputs/${name}`) });
    expect(workflow.entities.map((entity) => entity.name)).toEqual(wanted.entities);
    expect(workflow.tools.map((tool) => tool.name)).toContain(wanted['tools include']);
    expect((await sampleTask(workflow, { sc: 6, dd: 1 })).plan.length).toBeGreaterThan(0);
  });

  test("the pet store's OpenAPI document gives a draft that makes tasks", async () => {
    const tools = readText('../traces/others/openapi/petstore.yaml');
    const { workflow } = await draftWorkflowFrom({ tools });
    expect(workflow.entities.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['pet', 'order']),
    );
    expect((await sampleTask(workflow, { sc: 12, dd: 1 })).plan.length).toBeGreaterThan(0);
  });

  test("a real browser's clicks are writes, of elements that its pages gave", async () => {
    const { writes } = await reportOfAny((await imported('traces/inspect/browser.json')).id);
    expect(writes).toMatchObject(Array(3).fill({ tool: 'web_browser_click', flagged: false }));
  });
});
