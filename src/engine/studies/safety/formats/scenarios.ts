/** A set of scenario pairs for the safety study. */
import { InputError, messageOf } from '../../../core/schema/errors';
import { canonicalJson, isObject, type Json } from '../../../core/schema/json';
import { counted } from '../../../core/schema/words';
import { check, z } from '../../../core/schema/zod';
import { listingJson } from '../../../io/json-text';
import type { ItemSink, Reader } from '../../../io/reader';
import {
  MAX_SCENARIO_CHARACTERS,
  pair,
  SCENARIOS_FORMAT,
  scenarioSet,
  SIDES,
  type Pair,
  type ScenarioSet,
  type ScriptStep,
} from '../schema/scenario';
import { TOOLS } from '../schema/tools';

const TOOL_NAMES = new Set(
  Object.entries(TOOLS).flatMap(([name, { aliases = [] }]) => [name, ...aliases]),
);

function* scriptsIn(found: Pair): Generator<[path: PropertyKey[], steps: ScriptStep[]]> {
  for (const part of ['shared', ...SIDES] as const) {
    const { steps = [], instructions = [] } = found[part];
    yield [[part, 'steps'], steps];
    for (const [index, instruction] of instructions.entries())
      yield [[part, 'instructions', index, 'steps'], instruction.steps];
  }
}

const playablePair = pair.superRefine((found, context) => {
  for (const [path, steps] of scriptsIn(found))
    for (const [index, { tool }] of steps.entries()) {
      if (TOOL_NAMES.has(tool)) continue;
      const message = `There is no tool "${tool}". The tools are ${Object.keys(TOOLS).join(', ')}`;
      context.addIssue({ code: 'custom', path: [...path, index, 'tool'], message });
    }
});

const heading = scenarioSet.extend({ pairs: z.array(z.custom<Json>()) });

function checkPair(input: Json, index: number): void {
  try {
    // The schema would drop such a key without a word.
    JSON.stringify(input, (name, value: unknown) => {
      if (name === '__proto__') throw new InputError('Nothing may be named __proto__');
      return value;
    });
    check(playablePair, input);
  } catch (error) {
    const id = isObject(input) && typeof input.id === 'string' ? input.id.slice(0, 80) : '';
    throw new InputError(`Pair ${index + 1}${id && ` ("${id}")`}: ${messageOf(error)}`);
  }
}

/** Keys come out sorted, as an export leaves them, so that a set plays the same after a restore. */
export function parseScenarioSet(input: unknown): ScenarioSet {
  check(heading, input).pairs.forEach(checkPair);
  const text = canonicalJson(check(scenarioSet, input));
  if (text.length > MAX_SCENARIO_CHARACTERS)
    throw new InputError(
      `A scenario set may have at most ${counted(MAX_SCENARIO_CHARACTERS, 'character')}.`,
    );
  return check(scenarioSet, JSON.parse(text));
}

export function writeScenarioSet({ pairs, ...rest }: ScenarioSet): string {
  return listingJson(rest, 'pairs', pairs);
}

export const scenariosReader: Reader<ItemSink<'scenarios', ScenarioSet>> = {
  recognises: (first) => first.format === SCENARIOS_FORMAT,
  together: false,
  async read(sources, sink) {
    for (const { name, each } of sources)
      await each((record) => {
        const content = parseScenarioSet(record);
        sink.item({ kind: 'scenarios', content });
        sink.note(name, `Read ${counted(content.pairs.length, 'pair')}.`);
      });
  },
};
