import { InputError } from '../core/schema/errors';
import type { Halt } from '../core/schema/halt';
import { isFault, isScored } from '../core/schema/outcome';
import { StopController } from '../core/stop-controller';
import { Budget } from '../models/budget';
import { Caller } from '../models/caller';
import { Journal } from '../models/journal';
import type { Network } from '../models/provider';
import type { Caps, Ledger } from '../models/schema/ledger';
import type { Keys } from '../models/schema/model';
import { Asks } from './asks';
import { Recorder } from './recorder';
import { playRun } from './scheduler';
import type { CommonSummary } from './schema/episode';
import type { RunTotals } from './schema/report';
import type { Meter, PlayableRun, Resumption } from './schema/run';
import { DiskFullError, type RunStore, type SavedRun } from './store';
import type { EpisodeContext, Study } from './study';
import { totalRun } from './totals';
import { reconcileVersions } from './versions';

const DISK_FULL: Halt = {
  cause: 'disk-full',
  message:
    'The disk is full, so the run has paused. Free some storage or delete old runs, then resume. Keep Faultline open until then, and no reply is lost.',
};
const DISK_RETRY_MS = 500;

export type RunnerSignal =
  | { type: 'changed' }
  /** A call failed, and will be tried again. */
  | { type: 'retrying'; message: string }
  /** The run has halted, and that cannot be written down. It is repeated until it can. */
  | { type: 'stuck'; halt: Halt };

/** What the program around the engine provides. */
export interface RunnerHost extends Pick<EpisodeContext, 'embed' | 'loadTrace'> {
  study: Study;
  store: RunStore;
  keys: Keys;
  network: Network;
  onSignal(signal: RunnerSignal): void;
}

/** Owns one active run: its status, budget and writes. The host sees to it that there is only one. */
export class Runner {
  private readonly stopController = new StopController();
  /** Fires when the run is being deleted, after which no write is worth waiting for. */
  private readonly discarding = new AbortController();
  private readonly run: PlayableRun;
  private readonly budget: Budget;
  private readonly episodes: Map<number, CommonSummary>;
  private resumption: Resumption = {};
  private hasEnded = false;

  constructor(
    private readonly saved: SavedRun,
    private readonly host: RunnerHost,
  ) {
    const { run, summaries } = saved;
    if (!run.spec) throw new InputError('An imported log cannot be continued.');
    this.run = { ...run, spec: run.spec };
    this.budget = new Budget(run.spec, run.ledger);
    this.episodes = new Map(summaries.map((summary) => [summary.id, summary]));
  }

  get ledger(): Ledger {
    return this.budget.ledger;
  }

  get progress(): RunTotals {
    return totalRun({ ...this.run, ledger: this.ledger }, [...this.episodes.values()]);
  }

  /** Marks the run as running, together with whatever the resumption asks for. */
  async begin(resumption: Resumption): Promise<void> {
    const { study, store, keys, onSignal } = this.host;
    const { retry = [], restartUnfinished = false } = (this.resumption = resumption);
    const { halt, versions } = reconcileVersions(study, this.run, restartUnfinished);
    if (halt) this.stopController.request(halt);
    await store.update({
      status: 'running',
      halt: null,
      versions,
      keyedOrigins: Object.keys(keys),
    });

    const reopened = this.saved.summaries
      .filter(({ id, outcome }) => isFault(outcome) && (retry === 'all' || retry.includes(id)))
      .map((summary) => ({ summary: { ...summary, outcome: null } }));
    if (reopened.length > 0) await store.saveEpisodes(reopened);
    for (const { summary } of reopened) this.episodes.set(summary.id, summary);
    onSignal({ type: 'changed' });
  }

  /** Resolves once the run is done, paused or cancelled, and stored as such. */
  async play(): Promise<void> {
    const { run, stopController, budget, episodes, resumption } = this;
    const { study, store, keys, network, embed, loadTrace, onSignal } = this.host;
    const { clock } = network;
    const began = clock.now();
    const meter = (): Meter => ({
      ledger: budget.ledger,
      activeMs: run.activeMs + Math.round(clock.now() - began),
    });
    const journal = new Journal(this.saved.journal, clock, (entries) =>
      this.write(() => store.saveReplies(entries, meter())),
    );
    const caller = new Caller({
      journal,
      budget,
      stopController,
      keys,
      network,
      concurrency: run.spec.concurrency,
      isUntried: [...episodes.values()].every(
        ({ calls, outcome }) => calls.total === 0 || !isScored(outcome),
      ),
      isScored: (id) => isScored(episodes.get(id)?.outcome ?? null),
      replaceStale: resumption.restartUnfinished ?? false,
      onRetry: (message) => onSignal({ type: 'retrying', message }),
    });
    const asks = new Asks(run.asks ?? [], stopController);

    await playRun({
      study,
      run,
      episodes,
      stopController,
      storedEvents: (id) => store.events(id),
      overrulesNoGo: run.halt?.cause === 'no-go' && !resumption.retry,
      contextFor: (id) => ({
        modelFor: (model) => caller.modelFor(model, id),
        consult: asks.consult,
        embed,
        loadTrace,
      }),
      recorder: new Recorder(clock, async (updates) => {
        // Saving a scored episode drops its replies from the journal, so none of them may come after it.
        await journal.save();
        await this.write(() => store.saveEpisodes(updates));
      }),
    });
    await journal.save();

    this.hasEnded = true;
    if (caller.rejection) stopController.request(caller.rejection);
    // After an error, an episode that was played may not have been saved.
    const isComplete =
      this.progress.scored === run.planned && stopController.halt?.cause !== 'error';
    const halt = isComplete ? null : stopController.halt;
    const status = !halt ? 'done' : halt.cause === 'cancelled' ? 'cancelled' : 'paused';
    await this.write(() =>
      store.update({ status, halt, ...(asks.all.length > 0 && { asks: asks.all }) }),
    );
  }

  /** Starts no new call. With `discard`, the run is about to be deleted. */
  async stop(halt: Halt, discard = false): Promise<void> {
    if (discard) this.discarding.abort();
    this.stopController.request(halt);
    await this.write(async () => {
      if (!this.hasEnded) await this.host.store.update({ status: 'pausing', halt });
    });
  }

  setCaps(caps: Caps): void {
    this.budget.caps = caps;
  }

  /** On a full disk the run halts, and the write waits for room rather than lose a paid reply. */
  private async write(transaction: () => Promise<void>): Promise<void> {
    const { stopController, discarding } = this;
    const { network, onSignal } = this.host;
    for (;;) {
      try {
        await transaction();
        return onSignal({ type: 'changed' });
      } catch (error) {
        if (!(error instanceof DiskFullError) || discarding.signal.aborted) throw error;
        stopController.request(DISK_FULL);
        const cancellation = stopController.cancelled.aborted ? stopController.halt : null;
        onSignal({ type: 'stuck', halt: cancellation ?? DISK_FULL });
        await network.clock.sleep(DISK_RETRY_MS, discarding.signal);
      }
    }
  }
}
