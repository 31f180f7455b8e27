/** What a model is told of a set of traces: its system prompt and tools, and nothing of how any trace ended. */
import { greatest, groups } from 'd3';
import type { ToolSchema } from '../../../core/schema/conversation';
import { InputError } from '../../../core/schema/errors';
import { contentIdOf } from '../../../traces/schema/ids';
import type { TraceLibrary } from '../review/plan';
import { FieldSurvey } from '../rules/fields';
import type { DraftingBrief, DraftingMaterials, DraftingSpec } from '../schema/drafting';
import type { ToolFields } from '../schema/rules';

/** The system prompt is the commonest among so many traces. */
const TRACES_COMPARED = 500;

/** The records whose fields a brief has listed, each with where it did. */
type Listed = { where: string; names: Set<string> }[];

/** A kind of record is listed once, which shortens the prompt and sends fewer of the traces' values. */
function fieldLines({ name, writes, fields }: ToolFields, listed: Listed): string[] {
  return groups(fields, ({ root }) => root).flatMap(([root, own]) => {
    const lines = own.map(({ path, examples }) => `${path}: ${examples.join(', ')}`);
    if (root === 'args') return lines;
    if (!writes) return [];
    const names = own.map(({ path }) => path.slice(root.length));
    const like = listed.find((earlier) => names.every((one) => earlier.names.has(one)));
    if (like) return `${root}: has fields like ${like.where}`;
    listed.push({ where: `${root} under ${name}`, names: new Set(names) });
    return lines;
  });
}

function textOf(name: string, listed: Listed, schema?: ToolSchema, found?: ToolFields): string {
  const lines = found ? fieldLines(found, listed) : [];
  return [
    `## ${name} (${found ? (found.writes ? 'writes' : 'only reads') : 'never called in these logs'})`,
    schema?.description,
    Object.keys(schema?.parameters ?? {}).length > 0 &&
      `Parameters: ${JSON.stringify(schema?.parameters)}`,
    lines.length > 0 && 'Fields, with example values:',
    ...lines,
    ...(found?.results ?? []).map((result) => `Example result: ${result}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export async function materialsOf(
  spec: DraftingSpec,
  library: TraceLibrary,
  inherited: DraftingMaterials,
): Promise<{ drafting: DraftingBrief }> {
  if (inherited.drafting) return { drafting: inherited.drafting };
  const { set, traces } = await library.traceSet(spec.traces);
  const survey = new FieldSurvey(set);
  const [prompts, schemas] = [new Map<string, number>(), new Map<string, ToolSchema>()];
  let read = 0;
  for await (const trace of traces) {
    survey.add(trace);
    if (trace.system.trim()) prompts.set(trace.system, (prompts.get(trace.system) ?? 0) + 1);
    for (const schema of trace.tools) schemas.set(schema.name, schema);
    if (++read >= TRACES_COMPARED && survey.isComplete && prompts.size > 0) break;
  }
  const [policy] = greatest(prompts, ([, uses]) => uses) ?? [];
  if (!policy)
    throw new InputError('These traces have no system prompt, so there is nothing to draft from.');
  const found = new Map(survey.tools.map((tool) => [tool.name, tool]));
  const listed: Listed = [];
  const tools = [...new Set([...found.keys(), ...schemas.keys()])].map((name) => ({
    name,
    text: textOf(name, listed, schemas.get(name), found.get(name)),
  }));
  if (tools.length === 0) throw new InputError('These traces have no tools to write rules for.');
  return { drafting: { traces: contentIdOf(set.id), title: set.title, policy, tools } };
}
