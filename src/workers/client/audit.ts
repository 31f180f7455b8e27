import { proxy } from 'comlink';
import type { RulesFile } from '../../engine/gate/schema/rules';
import type { ReviewEnding } from '../../engine/studies/audit/schema/review';
import type { RunOverview } from '../../engine/studies/schema/run';
import { contentIdOf } from '../../engine/traces/schema/ids';
import { announced, announcing, notifyEverywhere } from './changes';
import { run, start, wait } from './control';
import { keysFor, type KeyOptions } from './keyring';
import { queryWorker } from './spawn';
import { exclusively, launch } from './supervisor';

/** Gives the review's run once it is under way, as it stood before. */
async function startReview(id: string, options: object & KeyOptions): Promise<RunOverview> {
  const { apiKey, apiKeys, ...input } = { ...options };
  const spec = await queryWorker.reviews.reviewSpecOf(id, input);
  const keys = await keysFor(spec, [], { apiKey, apiKeys });
  return exclusively(contentIdOf(id), async () => {
    const before = await run(await queryWorker.reviews.prepareReview(spec));
    await launch(before.id, keys, { retry: 'all', restartUnfinished: true });
    notifyEverywhere();
    return before;
  });
}

/** Resolves when the model has been asked about everything, or the review has stopped short. */
async function reviewTraces(id: string, options: object & KeyOptions): Promise<ReviewEnding> {
  const before = await startReview(id, options);
  const { status, ...stop } = await wait(before.id);
  const { scored, notScored, commonestFault } = await queryWorker.queries.report(before.id);
  return {
    answered: scored - before.scored,
    unanswered: notScored,
    ...(commonestFault && { reason: commonestFault }),
    ...stop,
  };
}

/** Gives the id of the run in which a model drafts rules. */
async function startDrafting(id: string, options: object & KeyOptions): Promise<string> {
  const { apiKey, apiKeys, ...input } = { ...options };
  return announced(
    start(await queryWorker.drafting.draftingSpecOf(id, input), { apiKey, apiKeys }),
  );
}

/** The part of `window.faultline` that is for traces alone. */
export const auditApi = {
  setToolWrites: announcing(queryWorker.traceEdits.setToolWrites),
  setExpected: announcing(queryWorker.traceEdits.setExpected),
  markTrace: announcing(queryWorker.traceEdits.markTrace),
  compareTraces: queryWorker.audit.compareTraces,
  estimateReview: queryWorker.reviews.estimateReview,
  reviewTraces,
  saveRules: announcing(queryWorker.rules.saveRules),
  setRules: announcing(queryWorker.rules.setRules),
};

export const auditQueries = {
  traceSets: queryWorker.audit.traceSets,
  auditOverview: (id: string, onProgress: (share: number) => void = () => {}) =>
    queryWorker.audit.auditOverview(id, proxy(onProgress)),
  readTools: queryWorker.toolList.readToolList,
  stopAudit: queryWorker.audit.stopAudit,
  writePage: queryWorker.audit.writePage,
  tracePage: queryWorker.audit.tracePage,
  replayedTrace: queryWorker.audit.replayedTrace,
  startReview,
  storedRules: queryWorker.rules.storedRules,
  getRules: queryWorker.rules.getRules,
  rulesOfSet: queryWorker.rules.rulesOfSet,
  setsUsingRules: queryWorker.rules.setsUsingRules,
  saveEditedRules: announcing(queryWorker.rules.saveEditedRules),
  toolFields: queryWorker.backtest.toolFields,
  ruleFaults: queryWorker.backtest.ruleFaults,
  backtest: (
    id: string,
    rules: Pick<RulesFile, 'rules' | 'now'>,
    lane: string,
    onProgress: (share: number) => void,
  ) => queryWorker.backtest.backtest(id, rules, lane, proxy(onProgress)),
  estimateDrafting: queryWorker.drafting.estimateDrafting,
  lastDrafting: queryWorker.drafting.lastDrafting,
  startDrafting,
};
