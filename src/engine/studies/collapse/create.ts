import { describeArm } from '../../agents';
import { listPrice } from '../../models/prices';
import { EMPTY_LEDGER, INTERRUPTED, type RunContent } from '../../schema/run';
import { modelsOf, parseSpec, plannedEpisodes, type Spec } from '../../schema/spec';
import { WORLDS } from '../../schema/task';
import { InputError } from '../../schema/zod';
import { versionsFor } from './versions';

/** Checks a spec and freezes list prices into it, so that a later price list cannot change a run. */
export async function pricedSpec(input: unknown): Promise<Spec> {
  const spec = parseSpec(input);
  for (const model of modelsOf(spec)) {
    const price = model.usdPerMillion ?? (await listPrice(model));
    if (price) model.usdPerMillion = price;
  }
  return spec;
}

/** A dollar cap cannot bind calls whose price is unknown, so those need a token cap beside it. */
export function assertCapBinds(spec: Spec): void {
  if (spec.budgetUsd === undefined || spec.budgetTokens !== undefined) return;
  spec.arms.forEach(({ agent }, index) => {
    if (agent.kind !== 'llm' || agent.model.usdPerMillion) return;
    throw new InputError(
      `arms[${index}].agent.model.usdPerMillion: Price unknown for ${agent.model.id}, so budgetUsd cannot hold. Give a price, or a token cap (budgetTokens).`,
    );
  });
}

/** A run that has not begun. */
export function newRun(spec: Spec, id: string, createdAt: string): RunContent {
  assertCapBinds(spec);
  const names = spec.arms.map(({ name }) => name).join(', ');
  return {
    id,
    title: spec.title ?? `${names} on ${WORLDS[spec.world].title}`.slice(0, 200),
    createdAt,
    spec,
    arms: spec.arms.map(describeArm),
    planned: plannedEpisodes(spec),
    versions: versionsFor(spec),
    status: 'paused',
    halt: INTERRUPTED,
    ledger: EMPTY_LEDGER,
    keyedOrigins: [],
    activeMs: 0,
  };
}
