import { Dexie, type Table, type Transaction } from 'dexie';
import type { JournalEntry } from '../engine/models/schema/ledger';
import type { ModelSpec } from '../engine/models/schema/model';
import type { PlaybookInfo, Revision } from '../engine/playbook/schema/library';
import type { Meter } from '../engine/run/schema/run';
import { DiskFullError } from '../engine/run/store';
import type { AuditOverview } from '../engine/studies/audit/schema/report';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { ItemFacts, ItemKind } from '../engine/studies/schema/items';
import type { Overview } from '../engine/studies/schema/report';
import type { Run } from '../engine/studies/schema/run';
import type { Spec } from '../engine/studies/schema/spec';
import type { TracePage } from '../engine/traces/intake';
import type { TraceSet } from '../engine/traces/schema/trace';

/** `shelf` is the key of the `EpisodeStore` that a row belongs to. */
export type Keyed<T> = T & { shelf: string };

/** Some of an episode's events, as deflated JSON. An episode that has ended has a single part. */
export interface Part {
  episode: number;
  /** If set, the part holds every episode up to this one, each whole and on a line of its own. */
  last?: number;
  /** The index of its first event. */
  from: number;
  bytes: Uint8Array;
}

interface ItemRow {
  id: string;
  kind: ItemKind;
  facts: ItemFacts[ItemKind];
  /** Only of rules. Those stored last have the highest. */
  rank?: number;
}

export interface PlaybookRow extends PlaybookInfo {
  /** The latest version as JSON, which IndexedDB copies far faster than thousands of objects. */
  content: string;
}

async function upgradeToVersion2(store: Transaction): Promise<void> {
  await store.table('runs').toCollection().modify({ study: 'collapse' });
  for (const { id, spec } of await store.table<{ id: string; spec: Spec }>('specs').toArray()) {
    const facts = { title: spec.title ?? spec.arms.map(({ name }) => name).join(', ') };
    await store.table('items').add({ id, kind: 'spec', facts });
    await store.table('contents').add({ id, json: JSON.stringify(spec) });
  }
}

const OUTDATED =
  "A newer Faultline has used this browser's data. Reload the page to get it; nothing is lost.";

class Database extends Dexie {
  runs!: Table<Run, string>;
  traces!: Table<TraceSet, string>;
  tracePages!: Table<Keyed<TracePage>, [string, number]>;
  episodes!: Table<Keyed<EpisodeSummary>, [string, number]>;
  parts!: Table<Keyed<Part>>;
  journal!: Table<Keyed<JournalEntry>, [string, number, number, string]>;
  /**
   * Apart from the run's row, which others edit too, so that it can be written without being read first.
   * It overrides the same fields of that row.
   */
  meters!: Table<Keyed<Meter>, string>;
  /** Worked out from the rest, and good only for the `basis` that each names. No export reads this table. */
  overviews!: Table<Keyed<{ basis: string; overview: Overview | AuditOverview }>, string>;
  /** The same for what the gate found in a set of traces. */
  findings!: Table<Keyed<{ basis: string; json: string }>, string>;
  /** The episode stores that an import is filling. Any left by a crash are cleared by the next import. */
  staging!: Table<{ shelf: string }, string>;
  items!: Table<ItemRow, string>;
  contents!: Table<{ id: string; json: string }, string>;
  playbooks!: Table<PlaybookRow, string>;
  revisions!: Table<Revision & { playbook: string }, [string, number]>;
  /** The embedding model and its runtime. No export reads this table. */
  downloads!: Table<{ key: string; bytes: ArrayBuffer }, string>;
  /** Only the keys that the user asked to have remembered. No export reads this table. */
  keys!: Table<{ origin: string; key: string }, string>;
  /** The models that the user has connected. No export reads this table. */
  models!: Table<{ name: string; model: ModelSpec }, string>;

  constructor() {
    super('faultline', { cache: 'disabled' });
    // Nothing uses live queries, whose bookkeeping would broadcast every write to every worker.
    this.unuse({ stack: 'dbcore', name: 'Observability' });
    // Dexie would open a newer database, where this build could miss what that one has spent.
    this.on(
      'ready',
      () => {
        if (Math.floor(this.backendDB().version / 10) > this.verno) throw new Error(OUTDATED);
      },
      true,
    );
    // Never edit a version. Add the next one, with an `upgrade`, and keep a sample of the last.
    this.version(1).stores({
      runs: 'id, addedAt',
      episodes: '[shelf+id], [shelf+outcome.status]',
      parts: '[shelf+episode+from]',
      journal: '[shelf+episode+step+call]',
      staging: 'shelf',
      specs: 'id',
      keys: 'origin',
    });
    this.version(2)
      .stores({
        playbooks: 'id',
        revisions: '[playbook+version]',
        specs: null,
        items: 'id, kind',
        contents: 'id',
        downloads: 'key',
        traces: 'id, addedAt',
        tracePages: '[shelf+first]',
      })
      .upgrade(upgradeToVersion2);
    this.version(3).stores({ meters: 'shelf', overviews: 'shelf' });
    // Reviews of traces are now runs, which earlier builds cannot show. `migrateReviews` converts the old.
    this.version(4).stores({});
    this.version(5).stores({ findings: 'shelf' });
    this.version(6).stores({ models: 'name' });
    // Episodes may share a part, which earlier builds cannot read.
    this.version(7).stores({});
  }
}

export const db = new Database();

/** A full disk arrives as an abort with the real cause inside, or inside a bulk write's failures. */
export function isDiskFull(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const {
    name,
    inner,
    failures = [],
  } = error as { name?: string; inner?: unknown; failures?: unknown[] };
  return name === 'QuotaExceededError' || [inner, ...failures].some(isDiskFull);
}

/** The same error, unless it is one that the browser or Dexie words obscurely. */
export function inPlainWords(error: unknown): unknown {
  if (String(error).includes(OUTDATED)) return new Error(OUTDATED);
  if (!isDiskFull(error)) return error;
  return new DiskFullError(
    'The disk is full. Free some storage or delete old runs, then try again.',
  );
}
