import { proxy } from 'comlink';
import type { ReviewEnding } from '../../engine/studies/audit/schema/review';
import { announced, announcing, channel } from './changes';
import { keysFor, type KeyOptions } from './keyring';
import { queryWorker } from './spawn';

/** Resolves when the model has been asked about every write, or the review has stopped short. */
async function reviewTraces(id: string, options: object & KeyOptions): Promise<ReviewEnding> {
  const { apiKey, apiKeys, ...input } = { ...options };
  const model = await queryWorker.reviews.reviewerOf(input);
  const keys = await keysFor({ arms: [{ agent: { kind: 'llm', model } }] }, [], {
    apiKey,
    apiKeys,
  });
  return announced(queryWorker.reviews.reviewTraces(id, input, keys));
}

/** The part of `window.faultline` that is for traces alone. */
export const auditApi = {
  setToolWrites: announcing(queryWorker.audit.setToolWrites),
  estimateReview: queryWorker.reviews.estimateReview,
  reviewTraces,
};

export const auditQueries = {
  traceSets: queryWorker.audit.traceSets,
  auditOverview: (id: string, onProgress: (share: number) => void = () => {}) =>
    queryWorker.audit.auditOverview(id, proxy(onProgress)),
  writePage: queryWorker.audit.writePage,
  tracePage: queryWorker.audit.tracePage,
  replayedTrace: queryWorker.audit.replayedTrace,
  /** Calls in flight finish first, since they are paid for. */
  stopReview: (id: string) =>
    channel.send({
      type: 'stop',
      run: id,
      halt: { cause: 'user', message: 'Stopped on request.' },
    }),
};
