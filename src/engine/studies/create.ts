import { InputError } from '../core/schema/errors';
import { listPrice } from '../models/prices';
import { modelsOf } from '../models/schema/endpoints';
import { EMPTY_LEDGER } from '../models/schema/ledger';
import { settled } from '../models/schema/model';
import { INTERRUPTED } from '../run/schema/status';
import { versionsFor } from '../run/versions';
import { studyOf } from '.';
import type { AnyRun, Materials } from './schema/run';
import { parseSpec, type Spec } from './schema/spec';

/** Checks a spec and freezes list prices and the choice of API into it, so that a later release cannot change a run. */
export async function pricedSpec(input: unknown): Promise<Spec> {
  const spec = parseSpec(input);
  for (const [index, arm] of spec.arms.entries()) {
    for (const model of modelsOf({ arms: [arm] })) {
      const price = model.usdPerMillion ?? (await listPrice(model));
      const field = 'gateModel' in arm && arm.gateModel === model ? 'gateModel' : 'agent.model';
      Object.assign(
        model,
        settled(model, `arms[${index}].${field}`),
        price && { usdPerMillion: price },
      );
    }
  }
  return spec;
}

/** A dollar cap cannot bind calls whose price is unknown, so those need a token cap beside it. */
export function assertCapBinds(spec: Spec): void {
  if (spec.budgetUsd === undefined || spec.budgetTokens !== undefined) return;
  spec.arms.forEach((arm, index) => {
    const unpriced = modelsOf({ arms: [arm] }).find((model) => !model.usdPerMillion);
    if (!unpriced) return;
    throw new InputError(
      `arms[${index}].agent.model.usdPerMillion: Price unknown for ${unpriced.id}, so budgetUsd cannot hold. Give a price, or a token cap (budgetTokens).`,
    );
  });
}

/** A run that has not begun. */
export async function newRun(
  spec: Spec,
  id: string,
  createdAt: string,
  materials: Materials = {},
): Promise<AnyRun & { spec: Spec }> {
  assertCapBinds(spec);
  const study = await studyOf(spec);
  const { title, arms, planned } = study.describe(spec, materials);
  return {
    id,
    study: spec.study,
    title: spec.title ?? title.slice(0, 200),
    createdAt,
    spec,
    arms,
    ...materials,
    planned,
    versions: versionsFor(study, spec, materials),
    status: 'paused',
    halt: INTERRUPTED,
    ledger: EMPTY_LEDGER,
    keyedOrigins: [],
    activeMs: 0,
  };
}
