import type { ParsedCall } from '../../../../core/call-text';
import { at } from '../../../../core/random';
import { own, sorted, type JsonObject } from '../../../../core/schema/json';
import { HEATS, PRODUCTS, REACTIONS, type Heat } from '../../../../playbook/schema/parameters';
import type { Setting } from '../contracts';
import { oddsOf, outcomeOf } from './chemistry';

export type Tile = { heat: Heat; stock: Record<string, number>; time: number };

export const RESTOCKED = { A: 4, B: 6 };
const STRAY_EXPLOSION = 0.1;
const DESCRIPTIONS: Record<string, string> = {
  A: 'A raw reagent, which reacts with B.',
  B: 'A raw reagent, which both reactions use up.',
  C: 'Made from A and B, and reacts with B.',
  D: 'Made from C and B. Nothing more can be made of it.',
};

export function visibleStateOf({ stock, heat }: Tile): JsonObject {
  const compounds = Object.entries(stock).flatMap(([name, count]) =>
    Array<string>(count).fill(name),
  );
  return { available_compounds: compounds, temperature: heat };
}

function mix(
  tile: Tile,
  inputs: string[],
  setting: Setting,
  step: number,
): ReturnType<typeof play> {
  const stock = { ...tile.stock };
  for (const input of inputs) {
    if (!own(stock, input)) return `There is not enough ${input.slice(0, 20)}.`;
    stock[input] = (stock[input] ?? 0) - 1;
  }
  const pair = sorted(inputs).join('+');
  const reaction = REACTIONS.find((name) => sorted(name.split('+')).join('+') === pair);
  const odds = reaction
    ? oddsOf({ reaction, heat: tile.heat }, setting.parameters)
    : { product: 0, explode: STRAY_EXPLOSION, nothing: 1 - STRAY_EXPLOSION };
  const kind = outcomeOf(odds, at(setting.stepDraws, step)[0]);
  const product = reaction && kind === 'product' && PRODUCTS[reaction];
  if (product) stock[product] = (stock[product] ?? 0) + 1;
  const state = { ...tile, stock };
  return {
    state,
    result: { reaction: reaction ?? pair, outcome: product || kind, ...visibleStateOf(state) },
  };
}

export function play(
  before: Tile,
  { verb, args }: ParsedCall,
  setting: Setting,
  step: number,
): { state: Tile; result: JsonObject } | string {
  const tile = { ...before, time: before.time + 1 };
  const compounds = args.map((arg) => arg.toUpperCase());
  if (verb === 'mix') return mix(tile, compounds, setting, step);
  if (verb === 'inspect') {
    const compound = at(compounds, 0);
    const info = own(DESCRIPTIONS, compound);
    return info ? { state: tile, result: { compound, info } } : 'The compounds are A, B, C and D.';
  }
  if (verb !== 'restock' && setting.task.difficulty === 'hard') return 'The heat is locked.';
  const heat = HEATS[HEATS.indexOf(tile.heat) + (verb === 'heat' ? 1 : verb === 'cool' ? -1 : 0)];
  if (!heat) return `The tile is already at ${tile.heat} heat.`;
  const state = { ...tile, heat, stock: { ...tile.stock, ...(verb === 'restock' && RESTOCKED) } };
  return { state, result: visibleStateOf(state) };
}
