import { extent } from 'd3';
import { actionText } from '../../engine/core/schema/events';
import { check } from '../../engine/core/schema/zod';
import { checkRules, readRules } from '../../engine/gate/rules';
import type { RulesFile } from '../../engine/gate/schema/rules';
import { seemsToWrite } from '../../engine/gate/writes';
import { draftWorkflow, type Draft } from '../../engine/studies/collapse/drafting';
import { readYaml } from '../../engine/studies/collapse/formats/workflow';
import { task } from '../../engine/studies/collapse/schema/task';
import type { Workflow } from '../../engine/studies/collapse/schema/workflow';
import { createWorld } from '../../engine/studies/collapse/worlds';
import { transcriptOf } from '../../engine/studies/collapse/worlds/workflow/dialogue/transcript';
import { idOfItem, parseItem, verifiedItem } from '../../engine/studies/items';
import { writingTools, type Trace } from '../../engine/traces/schema/trace';
import { readToolList } from '../../engine/traces/tool-list';
import { deleteItem, getItem, itemsWithContent, placeItems } from '../../store/items';
import { getRules, rulesInUse } from '../../store/rules';
import { getTraceSet, tracesIn } from '../../store/traces';
import { auditOverview } from './audit';

export { writeYaml as workflowText } from '../../engine/io/yaml';

const TRACES_DRAFTED_FROM = 500;

export async function workflows(): Promise<{ id: string; workflow: Workflow }[]> {
  return (await itemsWithContent('workflow')).map(({ id, content }) => ({ id, workflow: content }));
}

/** From an object, or from YAML or JSON text. */
export async function readWorkflow(input: unknown): Promise<Workflow> {
  const given = typeof input === 'string' ? await readYaml(input) : input;
  return (await verifiedItem('workflow', given)).content;
}

/** Gives its id. Saving the same workflow twice makes one. A saved one that it is an edit of is removed. */
export async function saveWorkflow(input: unknown, editOf?: string): Promise<string> {
  const item = parseItem('workflow', await readWorkflow(input));
  await placeItems([item]);
  const id = idOfItem(item);
  if (editOf && editOf !== id && (await getItem(editOf))?.kind === 'workflow')
    await deleteItem(editOf);
  return id;
}

/** One task as the agent is told it, with a winning plan. Where a user speaks, each message has its own part of that. */
export async function sampleTask(
  input: unknown,
  load: { sc: unknown; dd: unknown },
): Promise<{ facts: string; plan: string[]; turns: { said: string; plan: string[] }[] }> {
  const setting = check(task, {
    world: 'workflow',
    seed: '1',
    noise: 'partial',
    mutation: 'static',
    ...load,
  });
  const world = createWorld(setting, await readWorkflow(input));
  const plan = world.solve().map(actionText);
  const turns = transcriptOf(world).map(({ said, steps }) => ({
    said,
    plan: steps.map(({ action }) => action),
  }));
  return { facts: world.briefing.facts, plan, turns };
}

/** The id of stored rules, or a rules file as an object or as text. */
async function rulesFrom(given: unknown): Promise<RulesFile | undefined> {
  if (given === null || given === undefined) return undefined;
  if (typeof given !== 'string') return checkRules(given);
  return /^[\w-]+$/.test(given) ? getRules(given) : readRules(given);
}

async function loadOf(traces: string): Promise<Pick<Workflow, 'load'>> {
  const loads = (await auditOverview(traces)).loads.filter(({ sc, dd }) => sc > 0 && dd > 0);
  const spanOf = (axis: 'sc' | 'dd'): [number, number] =>
    extent(loads, (load) => load[axis]) as [number, number];
  return loads.length > 0 ? { load: { sc: spanOf('sc'), dd: spanOf('dd') } } : {};
}

/** Without `rules`, a draft from traces takes those that the set is audited with. Null is for none. */
export async function draftWorkflowFrom(
  source: ({ traces: string } | { tools: unknown }) & { rules?: unknown },
): Promise<Draft> {
  const rules = await rulesFrom(source.rules);
  if (!('traces' in source)) {
    const schemas = await readToolList(source.tools);
    return draftWorkflow({
      title: 'My workflow',
      schemas,
      traces: [],
      writing: new Set(
        schemas.filter((tool) => seemsToWrite(tool.name, tool)).map(({ name }) => name),
      ),
      rules,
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
    rules: source.rules === undefined ? (await rulesInUse(set)).stored?.content : rules,
  });
  return { workflow: { ...workflow, ...(await loadOf(set.id)), traces: source.traces }, notes };
}
