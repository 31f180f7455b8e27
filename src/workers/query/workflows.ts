import { actionText } from '../../engine/core/schema/events';
import { check } from '../../engine/core/schema/zod';
import { seemsToWrite } from '../../engine/gate/writes';
import { draftWorkflow, type Draft } from '../../engine/studies/collapse/drafting';
import { parseWorkflow, readYaml } from '../../engine/studies/collapse/formats/workflow';
import { task } from '../../engine/studies/collapse/schema/task';
import type { Workflow } from '../../engine/studies/collapse/schema/workflow';
import { createWorld } from '../../engine/studies/collapse/worlds';
import { idOfItem, parseItem } from '../../engine/studies/items';
import { writingTools, type Trace } from '../../engine/traces/schema/trace';
import { readToolList } from '../../engine/traces/tool-list';
import { itemsWithContent, placeItems } from '../../store/items';
import { getTraceSet, tracesIn } from '../../store/traces';

export { writeYaml as workflowText } from '../../engine/io/yaml';

const TRACES_DRAFTED_FROM = 500;

export async function workflows(): Promise<{ id: string; workflow: Workflow }[]> {
  return (await itemsWithContent('workflow')).map(({ id, content }) => ({ id, workflow: content }));
}

/** From an object, or from YAML or JSON text. */
export async function readWorkflow(input: unknown): Promise<Workflow> {
  return parseWorkflow(typeof input === 'string' ? await readYaml(input) : input);
}

/** Gives its id. Saving the same workflow twice makes one. */
export async function saveWorkflow(input: unknown): Promise<string> {
  const item = parseItem('workflow', await readWorkflow(input));
  await placeItems([item]);
  return idOfItem(item);
}

/** One task as the agent is told it, with a winning plan. */
export async function sampleTask(
  input: unknown,
  load: { sc: unknown; dd: unknown },
): Promise<{ facts: string; plan: string[] }> {
  const setting = check(task, {
    world: 'workflow',
    seed: '1',
    noise: 'partial',
    mutation: 'static',
    ...load,
  });
  const world = createWorld(setting, await readWorkflow(input));
  return { facts: world.briefing.facts, plan: world.solve().map(actionText) };
}

export async function draftWorkflowFrom(
  source: { traces: string } | { tools: unknown },
): Promise<Draft> {
  if (!('traces' in source)) {
    const schemas = await readToolList(source.tools);
    return draftWorkflow({
      title: 'My workflow',
      schemas,
      traces: [],
      writing: new Set(
        schemas.filter((tool) => seemsToWrite(tool.name, tool)).map(({ name }) => name),
      ),
    });
  }
  const set = await getTraceSet(source.traces);
  const traces: Trace[] = [];
  for await (const trace of tracesIn(set)) if (traces.push(trace) === TRACES_DRAFTED_FROM) break;
  const { workflow, notes } = draftWorkflow({
    title: set.title,
    traces,
    writing: writingTools(set),
    schemas: traces.flatMap(({ tools }) => tools),
  });
  return { workflow: { ...workflow, traces: source.traces }, notes };
}
