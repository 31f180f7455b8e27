import { proxy } from 'comlink';
import type { TraceChoice, WriteFilter } from '../../engine/schema/audit/report';
import { reviewOptions, type ReviewEnding } from '../../engine/schema/audit/review';
import { check } from '../../engine/schema/zod';
import { announced, channel } from './changes';
import { keysFor, type KeyOptions } from './keyring';
import { desk } from './spawn';

/** Resolves when the model has been asked about every write, or the review has stopped short. */
async function reviewTraces(id: string, options: object & KeyOptions): Promise<ReviewEnding> {
  const { apiKey, apiKeys, ...input } = { ...options };
  const { model } = check(reviewOptions, input);
  const keys = await keysFor({ arms: [{ agent: { kind: 'llm', model } }] }, [], {
    apiKey,
    apiKeys,
  });
  return announced(desk((api) => api.reviewTraces(id, input, keys)));
}

/** The part of `window.faultline` that is for traces alone. */
export const auditApi = {
  setToolWrites: (id: string, tool: string, writes: boolean) =>
    announced(desk((api) => api.setToolWrites(id, tool, writes))),
  estimateReview: (id: string, options: object) => desk((api) => api.estimateReview(id, options)),
  reviewTraces,
};

export const auditQueries = {
  traceSets: () => desk((api) => api.traceSets()),
  auditOverview: (id: string, onProgress: (share: number) => void = () => {}) =>
    desk((api) => api.auditOverview(id, proxy(onProgress))),
  writePage: (id: string, filter: WriteFilter, offset: number) =>
    desk((api) => api.writePage(id, filter, offset)),
  tracePage: (id: string, choice: TraceChoice, offset: number) =>
    desk((api) => api.tracePage(id, choice, offset)),
  replayedTrace: (id: string, trace: number) => desk((api) => api.replayedTrace(id, trace)),
  /** Calls in flight finish first, since they are paid for. */
  stopReview: (id: string) =>
    channel.send({
      type: 'stop',
      run: id,
      halt: { cause: 'user', message: 'Stopped on request.' },
    }),
};
