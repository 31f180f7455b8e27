import type { Halt } from '../../engine/core/schema/halt';
import { isFault } from '../../engine/core/schema/outcome';
import { StopController } from '../../engine/core/stop-controller';
import { Budget } from '../../engine/models/budget';
import { Caller } from '../../engine/models/caller';
import { Journal } from '../../engine/models/journal';
import type { Network } from '../../engine/models/provider';
import type { Keys } from '../../engine/models/schema/model';
import { reconcileVersions } from '../../engine/run/versions';
import { studyOf } from '../../engine/studies';
import type { Run } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
import { isDiskFull, type Meter } from '../../store/db';
import { keepNotes, notesSavedIn } from '../../store/notes';
import { atomically, episodeStoreOf, getRun, updateRun } from '../../store/runs';
import { embed } from '../embedder/client';
import type { Resumption, Signal } from '../protocol';
import { Asks } from './asks';
import { Recorder } from './recorder';
import { playRun } from './scheduler';

const DISK_FULL: Halt = {
  cause: 'disk-full',
  message:
    'The disk is full, so the run has paused. Free some storage or delete old runs, then resume. Keep this tab open until then, and no reply is lost.',
};
const DISK_RETRY_MS = 500;

/** Owns one active run: its status, budget and writes. The caller holds the run's lock. */
export class Runner {
  private readonly stopController = new StopController();
  private readonly budget: Budget;
  /** Fires when the run is being deleted, after which no write is worth waiting for. */
  private readonly discarding = new AbortController();
  private replaceStale = false;
  private overrulesNoGo = false;

  constructor(
    private readonly run: Run & { spec: Spec },
    private readonly keys: Keys,
    private readonly network: Network,
    private readonly send: (signal: Signal) => void,
  ) {
    this.budget = new Budget(run.spec, run.ledger);
  }

  /** Marks the run as running, together with whatever the resumption asks for. */
  async begin({ retry, restartUnfinished = false }: Resumption): Promise<void> {
    const { run } = this;
    const { halt, versions } = reconcileVersions(await studyOf(run), run, restartUnfinished);
    if (halt) this.stopController.request(halt);
    this.replaceStale = restartUnfinished;
    this.overrulesNoGo = run.halt?.cause === 'no-go' && !retry;
    await atomically(async () => {
      if (retry) {
        await episodeStoreOf(run).reopen(
          ({ id, outcome }) => isFault(outcome) && (retry === 'all' || retry.includes(id)),
        );
      }
      await updateRun(run.id, {
        status: 'running',
        halt: null,
        versions,
        keyedOrigins: Object.keys(this.keys),
      });
    });
    this.send({ type: 'changed', run: run.id });
  }

  /** Resolves once the run is done, paused or cancelled, and stored as such. */
  async play(): Promise<void> {
    const { run, keys, network, stopController, budget, replaceStale } = this;
    const { clock } = network;
    const shelf = episodeStoreOf(run);
    const began = clock.now();
    const meter = (): Meter => ({
      ledger: budget.ledger,
      activeMs: run.activeMs + Math.round(clock.now() - began),
    });
    const journalled = await shelf.journalledEpisodes();
    const journal = new Journal(
      {
        recall: async (key) => (journalled.has(key.episode) ? shelf.recall(key) : undefined),
        write: (entries) => this.write(() => shelf.account(entries, meter())),
      },
      clock,
    );
    // Saving a scored episode drops its replies from the journal, so none of them may come after it.
    const writeEvents = async (work: () => Promise<void>): Promise<void> => {
      await journal.save();
      await this.write(work);
    };
    const { concurrency } = run.spec;
    const episodes = new Map((await shelf.summaries()).map((summary) => [summary.id, summary]));

    const asks = new Asks(run.asks ?? [], stopController);

    await playRun({
      run,
      episodes,
      storedEvents: async (id) => (await shelf.episode(id))?.events ?? [],
      overrulesNoGo: this.overrulesNoGo,
      caller: new Caller({
        onRetry: (message) => this.send({ type: 'retrying', run: run.id, message }),
        journal,
        budget,
        stopController,
        keys,
        concurrency,
        network,
        replaceStale,
        jitter: Math.random,
      }),
      consult: asks.consult,
      embed,
      stopController,
      recorder: new Recorder(shelf, episodes, clock, writeEvents),
    });
    await journal.save();

    const isComplete = (await shelf.countScored()) === run.planned;
    const halt = isComplete ? null : stopController.halt;
    const status = !halt ? 'done' : halt.cause === 'cancelled' ? 'cancelled' : 'paused';
    const notes = status === 'done' ? await notesSavedIn(run) : [];
    const ending = { status, halt, ...(asks.all.length > 0 && { asks: asks.all }) } as const;
    await this.write(() =>
      atomically(async () => {
        await keepNotes(run.id, notes);
        await updateRun(run.id, ending);
      }),
    );
  }

  async hear(signal: Signal): Promise<void> {
    const { id } = this.run;
    if (signal.run !== id) return;
    if (signal.type === 'caps-changed') this.budget.caps = (await getRun(id)).spec ?? {};
    if (signal.type === 'stop') {
      if (signal.discard) this.discarding.abort();
      this.stopController.request(signal.halt);
      await this.write(() =>
        atomically(async () => {
          const { status } = await getRun(id);
          if (status === 'running') await updateRun(id, { status: 'pausing', halt: signal.halt });
        }),
      );
    }
  }

  /** On a full disk the run halts, and the write waits for room rather than lose a paid reply. */
  private async write(transaction: () => Promise<unknown>): Promise<void> {
    const { stopController, run } = this;
    for (;;) {
      try {
        await transaction();
        return this.send({ type: 'changed', run: run.id });
      } catch (error) {
        if (!isDiskFull(error) || this.discarding.signal.aborted) throw error;
        stopController.request(DISK_FULL);
        this.send({
          type: 'stuck',
          run: run.id,
          halt: stopController.cancelled.aborted ? (stopController.halt ?? DISK_FULL) : DISK_FULL,
        });
        await this.network.clock.sleep(DISK_RETRY_MS, this.discarding.signal);
      }
    }
  }
}
