/** What an import fills and an export reads, for every study at once. */
import type { PlaybookSink } from '../playbook/formats/format';
import type { RunSink, RunSource } from '../run/files';
import type { TraceSink } from '../traces/files';
import type { EpisodeSummary } from './schema/episode';
import type { WholeItem } from './schema/items';
import type { AnyRun } from './schema/run';

export interface Sink extends RunSink<EpisodeSummary, AnyRun>, TraceSink, PlaybookSink {
  item(item: WholeItem): void;
}

export type AnyRunSource = RunSource<EpisodeSummary, AnyRun>;
