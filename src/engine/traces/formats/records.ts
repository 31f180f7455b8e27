/** For the formats in which one record is one run. */
import type { JsonObject } from '../../core/schema/json';
import { LIST_END } from '../../io/splitter';
import type { Trace } from '../schema/trace';
import type { TraceFormat } from './reader';
import type { Remarks } from './remarks';

export function eachRecord(
  tracesOf: (record: JsonObject, remarks: Remarks, file: string) => Trace | Trace[],
): TraceFormat['read'] {
  return async (sources, take, remarks) => {
    for (const { name, each } of sources)
      await each(async (record) => {
        if (record === LIST_END) return;
        for (const trace of [tracesOf(record, remarks, name)].flat()) await take(trace);
      });
  };
}
