import type { Clock } from '../../engine/core/contracts';
import type { EpisodeEvent } from '../../engine/core/schema/events';
import type { EpisodeSummary } from '../../engine/studies/schema/episode';
import { pack, type EpisodeStore, type Packed } from '../../store/episodes';

/** How far the view of an episode in play may lag. Its replies are saved at once regardless. */
const PROGRESS_MS = 1000;
/** Among many episodes it lags further, by this much for each. */
const PROGRESS_MS_EACH = 250;
/** The store's cost is per transaction, so episodes that are free to play again share one. */
const BATCH_MS = 250;

export interface Recording {
  checkpoint(): Promise<void>;
  finish(): Promise<EpisodeSummary>;
}

/** Decides when the events of a run's episodes are written. */
export class Recorder {
  private readonly batch: Packed[] = [];
  private flushedAt: number;
  private inPlay = 0;

  constructor(
    private readonly shelf: EpisodeStore,
    /** The episodes that the shelf already has something of. */
    private readonly begun: { has(id: number): boolean },
    private readonly clock: Clock,
    private readonly write: (work: () => Promise<void>) => Promise<void>,
  ) {
    this.flushedAt = clock.now();
  }

  /** `events` is the list that the episode adds to. */
  follow(
    events: EpisodeEvent[],
    summarise: (events: EpisodeEvent[]) => EpisodeSummary,
    isPaid: boolean,
  ): Recording {
    const { shelf, clock, write } = this;
    const packFrom = (from: number): Promise<Packed> => pack(summarise(events), events, from);
    const save = (episode: Packed): Promise<void> => write(() => shelf.save(episode));
    // A paid episode is saved before its first call, which also fixes an adaptive search's pick.
    let savedAt = isPaid ? -Infinity : clock.now();
    let saved = 0;
    this.inPlay++;
    return {
      checkpoint: async () => {
        if (clock.now() - savedAt < Math.max(PROGRESS_MS, this.inPlay * PROGRESS_MS_EACH)) return;
        await save(await packFrom(saved));
        [savedAt, saved] = [clock.now(), events.length];
      },
      finish: async () => {
        this.inPlay--;
        const whole = await packFrom(0);
        if (saved > 0 || this.begun.has(whole.summary.id)) await save(whole);
        else this.batch.push(whole);
        if (isPaid || clock.now() - this.flushedAt >= BATCH_MS) await this.flush();
        return whole.summary;
      },
    };
  }

  async flush(): Promise<void> {
    const batch = this.batch.splice(0);
    if (batch.length > 0) await this.write(() => this.shelf.fill(batch, []));
    this.flushedAt = this.clock.now();
  }
}
