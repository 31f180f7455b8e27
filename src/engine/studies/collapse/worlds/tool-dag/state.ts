import { at, type Random } from '../../../../core/random';
import { sorted } from '../../../../core/schema/json';
import { byBlocker, EMPTY_STATE, type Thing, type WorldState } from '../../schema/state';
import type { Task } from '../../schema/task';
import { numbered } from '../symbolic/calls';
import { countAt } from '../symbolic/sizes';

export const TYPES = [...'ABCDEFGH'].map((letter) => `Type${letter}`);
export const TARGET = 'TARGET';
export const FINISH = `finish(${TARGET})`;

export interface GraphTool {
  inputs: string[];
  output: string;
  layer: number;
}

export interface ToolGraph {
  initial: readonly string[];
  targetType: string;
  tools: ReadonlyMap<string, GraphTool>;
  /** Each variable's type, by its name. */
  variables: ReadonlyMap<string, string>;
  /** The tool of each valid call so far. */
  called: readonly string[];
  finished: boolean;
}

export function toolGraphSizes(sc: number): [variables: number, tools: number, layers: number] {
  return [sc, sc, countAt(sc, [3, 4, 6, 8])];
}

const typeAt = (index: number): string => at(TYPES, index % TYPES.length);

export function generateToolGraph({ sc, dd }: Task, random: Random): ToolGraph {
  const [variableCount, toolCount, layers] = toolGraphSizes(sc);
  const perLayer = Math.max(1, Math.floor(toolCount / layers));
  const tools = numbered('tool_', toolCount).map((id, index) => {
    const layer = Math.min(Math.floor(index / perLayer), layers - 1);
    const inputs = sorted(random.shuffled(TYPES).slice(0, dd));
    return [id, { inputs, output: typeAt(layer + 1), layer }] as const;
  });
  const initial = numbered('v', variableCount);
  return {
    initial,
    targetType: typeAt(layers),
    tools: new Map(tools),
    variables: new Map(initial.map((name, index) => [name, typeAt(index)])),
    called: [],
    finished: false,
  };
}

export function missingTypes({ variables }: ToolGraph, tool: GraphTool): string[] {
  const present = [...variables.values()];
  return tool.inputs.filter((type) => !present.includes(type)).map((type) => `need_type(${type})`);
}

export function variableOf(type: string): Thing {
  return { type: 'variable', props: { data_type: type } };
}

export function describeToolGraph(graph: ToolGraph): WorldState {
  const { variables, tools, finished } = graph;
  // Tools come last, so a tool's entry wins over a variable that was given its name.
  const objects = new Map(Array.from(variables, ([name, type]) => [name, variableOf(type)]));
  for (const [id, { inputs, output, layer }] of tools) {
    objects.set(id, {
      type: 'tool',
      props: { output_type: output, layer, input_types_str: inputs.join() },
    });
  }
  return {
    ...EMPTY_STATE,
    objects: Object.fromEntries(objects),
    inventory: sorted(variables.keys()),
    open_subgoals: finished ? [] : [FINISH],
    completed_subgoals: finished ? [FINISH] : [],
    blocked_dependencies: [...tools]
      .map(([id, tool]) => ({ action: `call(${id})`, missing: missingTypes(graph, tool) }))
      .filter(({ missing }) => missing.length > 0)
      .sort(byBlocker),
  };
}
