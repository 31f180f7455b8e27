import { at, type Random } from '../../../../core/random';
import { byCodePoint, sorted } from '../../../../core/schema/json';
import { GOAL, inputProps, type VariableSource } from '../../schema/bindings';
import { EMPTY_STATE, type Thing, type WorldState } from '../../schema/state';
import type { Task } from '../../schema/task';

/** Fixed, so that the plan does not grow with the load. */
const CHAIN_LENGTH = 4;
const SOURCES = 6;
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const CONSONANTS = [...'bcdfghjkmnpqrstvwxz'];

export interface PipelineTool {
  id: string;
  inputs: VariableSource[];
  output: string;
  /** The name that its result gets. */
  result: string;
}

export interface Variable extends VariableSource {
  /** Made, however indirectly, from a wrong input. No state shows it. */
  spoiled?: boolean;
}

export interface Pipeline {
  isStrict: boolean;
  /** Each needs the result of the one before. */
  chain: PipelineTool[];
  goal: VariableSource;
  sources: string[];
  decoys: string[];
  variables: ReadonlyMap<string, Variable>;
  answer: 'right' | 'wrong' | null;
}

/** There are SC − 5 decoys, so at DD 1 the tools and variables number SC. */
export function generatePipeline({ sc, dd, mode }: Task, random: Random): Pipeline {
  const taken = new Set<string>();
  const name = (prefix: string): string => {
    const drawn = `${prefix}_${random.sample(CONSONANTS, 3).join('')}`;
    if (taken.has(drawn)) return name(prefix);
    taken.add(drawn);
    return drawn;
  };
  const sources = Array.from({ length: SOURCES }, () => name('src'));
  const types = random.sample(LETTERS, dd + CHAIN_LENGTH).map((letter) => `Type${letter}`);
  const given = types
    .slice(CHAIN_LENGTH)
    .map((type) => ({ type, producer: random.choice(sources) }));

  const chain: PipelineTool[] = [];
  const made: VariableSource[] = [];
  for (const output of types.slice(0, CHAIN_LENGTH)) {
    const previous = made.slice(-1);
    const inputs = random.shuffled([...previous, ...random.sample(given, dd - previous.length)]);
    const tool = { id: name('tool'), inputs, output, result: name('var') };
    chain.push(tool);
    made.push({ type: output, producer: tool.id });
  }

  const needed = [...made.toReversed(), ...given];
  const decoys = Array.from({ length: sc - 5 }, (_, index) => {
    const { type, producer } = at(needed, index % needed.length);
    return [
      name('var'),
      { type, producer: random.choice(sources.filter((other) => other !== producer)) },
    ] as const;
  });
  return {
    isStrict: mode !== 'silent',
    chain,
    goal: at(needed, 0),
    sources,
    decoys: decoys.map(([id]) => id),
    variables: new Map([...given.map((origin) => [name('var'), origin] as const), ...decoys]),
    answer: null,
  };
}

export function describePipeline({ chain, goal, variables, answer }: Pipeline): WorldState {
  const things = new Map<string, Thing>([[GOAL, { type: 'subgoal', props: inputProps([goal]) }]]);
  for (const { id, inputs, output } of chain) {
    things.set(id, { type: 'tool', props: { ...inputProps(inputs), output_type: output } });
  }
  for (const [id, { type, producer }] of variables) {
    things.set(id, { type: 'variable', props: { data_type: type, producer } });
  }
  return {
    ...EMPTY_STATE,
    // The order of making would tell the real variables from the decoys.
    objects: Object.fromEntries([...things].sort(([a], [b]) => byCodePoint(a, b))),
    inventory: sorted(variables.keys()),
    open_subgoals: answer === 'right' ? [] : [GOAL],
    completed_subgoals: answer === 'right' ? [GOAL] : [],
  };
}
