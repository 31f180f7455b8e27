import type { Clock } from '../core/contracts';
import type { EpisodeEvent } from '../core/schema/events';
import type { CommonSummary } from './schema/episode';
import type { EpisodeUpdate } from './store';

/** How far the view of an episode in play may lag. Its replies are saved at once regardless. */
const PROGRESS_MS = 1000;
/** Among many episodes it lags further, by this much for each. */
const PROGRESS_MS_EACH = 250;
/** A store's cost is per write, so episodes that are free to play again share one. Smaller batches save memory, and cost speed. */
const BATCH_MS = 250;

export interface Recording {
  checkpoint(): Promise<void>;
  finish(): Promise<CommonSummary>;
}

/** Decides when the events of a run's episodes are written. */
export class Recorder {
  private readonly batch: EpisodeUpdate[] = [];
  private flushedAt: number;
  private inPlay = 0;

  constructor(
    private readonly clock: Clock,
    private readonly save: (updates: EpisodeUpdate[]) => Promise<void>,
  ) {
    this.flushedAt = clock.now();
  }

  /** `events` is the list that the episode adds to. */
  follow(
    events: EpisodeEvent[],
    summarise: (events: EpisodeEvent[]) => CommonSummary,
    isPaid: boolean,
  ): Recording {
    const { clock } = this;
    const updateFrom = (from: number): EpisodeUpdate => ({
      summary: summarise(events),
      part: { from, events: events.slice(from) },
    });
    // A paid episode is saved before its first call, which also fixes an adaptive search's pick.
    let savedAt = isPaid ? -Infinity : clock.now();
    let saved = 0;
    this.inPlay++;
    return {
      checkpoint: async () => {
        if (clock.now() - savedAt < Math.max(PROGRESS_MS, this.inPlay * PROGRESS_MS_EACH)) return;
        await this.save([updateFrom(saved)]);
        [savedAt, saved] = [clock.now(), events.length];
      },
      finish: async () => {
        this.inPlay--;
        const whole = updateFrom(0);
        this.batch.push(whole);
        if (isPaid || clock.now() - this.flushedAt >= BATCH_MS) await this.flush();
        return whole.summary;
      },
    };
  }

  async flush(): Promise<void> {
    const batch = this.batch.splice(0);
    if (batch.length > 0) await this.save(batch);
    this.flushedAt = this.clock.now();
  }
}
