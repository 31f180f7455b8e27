/** A task as it goes when it is played well. Each function plays the world to its end. */
import { sum } from 'd3';
import type { World } from '../../../../../core/contracts';
import { actionText } from '../../../../../core/schema/events';
import type { WorldState } from '../../../schema/state';

export interface Exchange {
  said: string;
  steps: { action: string; result: string }[];
}

/** Each of the user's messages, with the calls that answer it. Empty for a world without a user. */
export function transcriptOf(world: World<WorldState>): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const action of world.briefing.hasUser ? world.solve() : []) {
    const said = world.look().observation.dialogue?.said ?? '';
    if (said !== exchanges.at(-1)?.said) exchanges.push({ said, steps: [] });
    world.act(action, undefined);
    const result = world.look().observation.dialogue?.result ?? '';
    exchanges.at(-1)?.steps.push({ action: actionText(action), result });
  }
  return exchanges;
}

/** The characters of results and of later messages that an average step adds to a chat. */
export function heardPerStep(world: World<WorldState>): number {
  const exchanges = transcriptOf(world);
  const results = exchanges.flatMap(({ steps }) => steps.map(({ result }) => result));
  const texts = [...results, ...exchanges.slice(1).map(({ said }) => said)];
  return sum(texts, ({ length }) => length) / (results.length || 1);
}
