import { expect, test } from 'vitest';
import { draftWorkflowFrom, sampleTask } from '../src/workers/query/workflows';
import { importContent } from '../test/lab';
import { conformance, readText } from './data';

conformance('workflows drafted from real traces', () => {
  test.each([
    ['tau1/gpt-4.1-mini-retail.json', 'order'],
    ['tau1/gpt-4o-airline.json', 'reservation'],
    ['tau2/gpt-4.1-retail.json', 'order'],
  ])('%s gives one that makes tasks', async (path, entity) => {
    const [{ id }] = (await importContent(readText(`../traces/${path}`))).imported;
    const { workflow } = await draftWorkflowFrom({ traces: id });

    expect(workflow.entities.find(({ name }) => name === entity).belongsTo).toEqual(['user']);
    expect((await sampleTask(workflow, { sc: 30, dd: 3 })).plan.length).toBeGreaterThan(1);
  });
});
