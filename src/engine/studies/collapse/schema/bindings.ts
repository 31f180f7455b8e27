/** How ToolDAG-B's state spells a tool's inputs: properties `in_1`, `in_2`, … such as `TypeC from src_kq`. */
import { own, type JsonObject } from '../../../core/schema/json';
import { byIndex, type WorldState } from './state';

export const GOAL = 'goal';

/** What a variable is, or what an input must be. */
export interface VariableSource {
  type: string;
  producer: string;
}

export function inputProps(inputs: VariableSource[]): JsonObject {
  return Object.fromEntries(
    inputs.map(({ type, producer }, index) => [`in_${index + 1}`, `${type} from ${producer}`]),
  );
}

export function inputsOf(state: WorldState, id: string): (VariableSource & { slot: string })[] {
  const props = own(state.objects, id)?.props ?? {};
  const slots = Object.keys(props).filter((name) => /^in_\d+$/.test(name));
  return slots.sort(byIndex).map((slot) => {
    const [type = '', producer = ''] = String(props[slot]).split(' from ');
    return { slot, type, producer };
  });
}
