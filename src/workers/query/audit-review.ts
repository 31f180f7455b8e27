/** Has a model review a set's writes, through the caller, budget and journal that runs use. */
import { InputError, messageOf } from '../../engine/core/schema/errors';
import { check } from '../../engine/core/schema/zod';
import { StopController } from '../../engine/core/stop-controller';
import { Budget } from '../../engine/models/budget';
import { Caller } from '../../engine/models/caller';
import { Journal } from '../../engine/models/journal';
import { listPrice } from '../../engine/models/prices';
import type { Network } from '../../engine/models/provider';
import { EMPTY_LEDGER } from '../../engine/models/schema/ledger';
import type { Keys, ModelSpec } from '../../engine/models/schema/model';
import type { Estimate } from '../../engine/run/schema/report';
import { askOpinion, estimateOf, isReviewable, promptFor } from '../../engine/studies/audit/review';
import type { AuditedWrite } from '../../engine/studies/audit/schema/findings';
import {
  reviewOptions,
  type ReviewEnding,
  type ReviewOptions,
} from '../../engine/studies/audit/schema/review';
import type { Trace, TraceSet } from '../../engine/traces/schema/trace';
import { inPlainWords } from '../../store/db';
import { atomically } from '../../store/runs';
import { episodeStoreOfSet, getTraceSet, tracesIn, updateTraceSet } from '../../store/traces';
import { network as realNetwork } from '../environment';
import { auditOf } from './audit';
import { latest } from './latest';

async function priced(input: unknown): Promise<ReviewOptions> {
  const options = check(reviewOptions, input);
  const price = options.model.usdPerMillion ?? (await listPrice(options.model));
  return price ? { ...options, model: { ...options.model, usdPerMillion: price } } : options;
}

/** The spend so far counts against the cap, unless it was another model's. */
function reviewBy(model: ModelSpec, { review }: TraceSet): NonNullable<TraceSet['review']> {
  const isSame = review?.model.id === model.id && review.model.baseUrl === model.baseUrl;
  return { model, ledger: isSame ? review.ledger : EMPTY_LEDGER };
}

async function* unreviewed(set: TraceSet, model: ModelSpec): AsyncGenerator<[Trace, AuditedWrite]> {
  const audited = await auditOf({ ...set, review: reviewBy(model, set) });
  let index = 0;
  for await (const trace of tracesIn(set))
    for (const write of audited[index++]?.writes ?? [])
      if (isReviewable(write) && !write.opinion) yield [trace, write];
}

/** The size of what is left to ask the model that was last named, since prices are edited key by key. */
const sized = latest<{ calls: number; characters: number }>();

export async function estimateReview(id: string, input: unknown): Promise<Estimate> {
  const [set, { model }] = [await getTraceSet(id), await priced(input)];
  const { calls, characters } = await sized(
    JSON.stringify([set, model.id, model.baseUrl]),
    async () => {
      const size = { calls: 0, characters: 0 };
      for await (const [trace, write] of unreviewed(set, model)) {
        const { system, user } = promptFor(trace, write);
        size.calls++;
        size.characters += system.length + user.length;
      }
      return size;
    },
  );
  return estimateOf(calls, characters, model);
}

export interface ReviewSetting {
  keys: Keys;
  stopController?: StopController;
  network?: Network;
  /** Told of each saved reply. */
  onChange?(): void;
}

/** Asks about every write that this model has not answered yet. The caller holds the set's lock. */
export async function playReview(
  id: string,
  input: unknown,
  { keys, stopController = new StopController(), network = realNetwork, onChange }: ReviewSetting,
): Promise<ReviewEnding> {
  const [set, { model, concurrency, ...caps }] = [await getTraceSet(id), await priced(input)];
  if (caps.budgetUsd !== undefined && caps.budgetTokens === undefined && !model.usdPerMillion)
    throw new InputError(
      `model.usdPerMillion: Price unknown for ${model.id}, so budgetUsd cannot hold. Give a price, or a token cap (budgetTokens).`,
    );
  const shelf = episodeStoreOfSet(set);
  const budget = new Budget(caps, reviewBy(model, set).ledger);
  const saveLedger = (): Promise<void> =>
    updateTraceSet(id, () => ({ review: { model, ledger: budget.ledger } }));
  const journal = new Journal(
    {
      // Only writes without an opinion are asked about, so a saved reply is one that could not be read.
      recall: async () => undefined,
      async write(entries) {
        await atomically(async () => {
          await saveLedger();
          await shelf.remember(entries);
        });
        if (entries.length > 0) onChange?.();
      },
    },
    network.clock,
  );
  const caller = new Caller({
    journal,
    budget,
    stopController,
    keys,
    concurrency,
    network,
    replaceStale: false,
    onRetry: () => {},
    jitter: Math.random,
  });

  await saveLedger();
  const queue = unreviewed(set, model);
  const ending: ReviewEnding = { answered: 0, unanswered: 0 };
  async function lane(): Promise<void> {
    for (
      let next = await queue.next();
      !next.done && !stopController.halt;
      next = await queue.next()
    ) {
      const [trace, write] = next.value;
      const answer = await askOpinion(model, caller.modelFor(model, write.trace), trace, write);
      // An opinion is read from its saved reply, so it counts only once that is stored.
      await journal.save();
      if ('stop' in answer) ending.reason = answer.stop.detail;
      else if (!answer.value) ending.reason = 'The reply could not be read.';
      ending['stop' in answer || !answer.value ? 'unanswered' : 'answered']++;
    }
  }
  const haltOn = (error: unknown): void =>
    stopController.request({ cause: 'error', message: messageOf(inPlainWords(error)) });
  await Promise.all(Array.from({ length: concurrency }, () => lane().catch(haltOn)));
  return stopController.halt
    ? { ...ending, reason: stopController.halt.message, cause: stopController.halt.cause }
    : ending;
}
