/** From the spec that was given to the run that will be played: a new one, or the saved one that it names. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../engine/core/hash';
import { at } from '../engine/core/random';
import { InputError, messageOf } from '../engine/core/schema/errors';
import { sameJson } from '../engine/core/schema/json';
import { modelsOf } from '../engine/models/schema/endpoints';
import { isPriced } from '../engine/run/schema/spec';
import type { SavedRun } from '../engine/run/store';
import type { DecisionsMaterials } from '../engine/studies/audit/decisions/schema/cases';
import { assertCapBinds, newRun, pricedSpec } from '../engine/studies/create';
import { materialsOf, type Library } from '../engine/studies/materials';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { AnyRun } from '../engine/studies/schema/run';
import type { Spec } from '../engine/studies/schema/spec';
import { ANOTHER_FILE } from './run-file';

const FOLDER = '.faultline';

export type Playable = AnyRun & { spec: Spec };

/** What makes two commands the same run. Caps, concurrency, prices and timeouts may change along the way. */
function identityOf(spec: Spec): string {
  const { budgetUsd, budgetTokens, concurrency, ...fixed } = structuredClone(spec);
  for (const model of modelsOf(fixed))
    Object.assign(model, { usdPerMillion: undefined, timeoutSeconds: undefined, api: undefined });
  return hashOf(fixed);
}

/** A set keeps its id when its keys or labels change, so a decision test is known by its cases too. */
export async function casesOf(spec: Spec, library: Library): Promise<DecisionsMaterials> {
  return spec.study === 'decisions' ? materialsOf(spec, library) : {};
}

export function defaultFileOf(spec: Spec, { decisions }: DecisionsMaterials): string {
  try {
    // Prompts and replies do not belong in a repository by accident.
    if (mkdirSync(FOLDER, { recursive: true })) writeFileSync(join(FOLDER, '.gitignore'), '*\n');
  } catch (error) {
    throw new InputError(
      `The run cannot be kept here, so name a file with --out. ${messageOf(error)}`,
    );
  }
  const identity = decisions ? hashOf([identityOf(spec), decisions]) : identityOf(spec);
  return join(FOLDER, `${spec.study}-${identity.slice(0, 12)}.faultline.jsonl.gz`);
}

/** Refuses, before anything is written, a spec that the command cannot play. */
export function assertPlayable(spec: Spec): void {
  const isPaid = modelsOf(spec).some(
    ({ usdPerMillion: price }) => !price || Object.values(price).some(Boolean),
  );
  if (isPaid && spec.budgetUsd === undefined && spec.budgetTokens === undefined)
    throw new InputError(
      'A run that pays a model needs a cap. Give --budget-usd or --budget-tokens, or put budgetUsd in the spec. For a server of your own, set usdPerMillion to 0.',
    );
  if (spec.study === 'safety' && spec.embeddings)
    throw new InputError(
      'embeddings: Only the page has the embedding model. Turn embeddings off, or run this there.',
    );
}

export async function newRunOf(
  given: Spec,
  library: Library,
  cases: DecisionsMaterials,
): Promise<Playable> {
  const spec = await pricedSpec(given);
  return newRun(
    spec,
    `run-${crypto.randomUUID().slice(0, 13)}`,
    new Date().toISOString(),
    await materialsOf(spec, library, cases),
  );
}

/** Whether the ledger has tokens for which it has no dollars. */
function hasUnpricedCalls({ run, summaries, journal }: SavedRun<AnyRun, EpisodeSummary>): boolean {
  return (
    summaries.some(({ inputTokens, costUsd }) => inputTokens && costUsd === null) ||
    journal.some(({ reply }) => reply.usage && reply.costUsd === null) ||
    (!isPriced(run.spec) && run.ledger.held.tokens > 0)
  );
}

/** The saved run with the given caps. It keeps the prices that it began with, unless the spec names others. */
export function continuationOf(
  stored: SavedRun<AnyRun, EpisodeSummary>,
  given: Spec,
  { decisions }: DecisionsMaterials,
  file: string,
): Playable {
  const saved = stored.run;
  if (!saved.spec || identityOf(saved.spec) !== identityOf(given))
    throw new InputError(`${file} holds a run of another spec. ${ANOTHER_FILE}`);
  if (decisions && !sameJson(saved.decisions, decisions))
    throw new InputError(`${file} holds a run on other cases, keys or labels. ${ANOTHER_FILE}`);
  if (saved.status === 'cancelled')
    throw new InputError(`The run in ${file} was cancelled. Start over with --fresh.`);
  const [spec, earlier] = [structuredClone(given), modelsOf(saved.spec)];
  modelsOf(spec).forEach((model, place) => {
    const { api, usdPerMillion } = at(earlier, place);
    if (model.api && model.api !== (api ?? 'chat'))
      throw new InputError(`${file} holds a run on another API. ${ANOTHER_FILE}`);
    Object.assign(model, { api, usdPerMillion: model.usdPerMillion ?? usdPerMillion });
  });
  assertCapBinds(spec);
  // While a model has no price, the token cap is known to be what binds it.
  if (spec.budgetUsd !== undefined && isPriced(spec) && hasUnpricedCalls(stored))
    throw new InputError(
      `The run in ${file} made calls while its model had no price, so a dollar cap cannot count them. Go on with a token cap alone (--budget-tokens), or start over with --fresh.`,
    );
  return { ...saved, spec };
}
