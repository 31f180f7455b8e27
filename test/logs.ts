/** Reads logs as an import does, with no store. */
import { expect } from 'vitest';
import { sortFiles } from '../src/engine/studies/importing';

export const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

/** Each is a file, a file's text, or a value to be written as JSON. Together they must make one set. */
export async function readLog(...contents) {
  const files = contents.map((content, index) =>
    content instanceof File
      ? content
      : new File([typeof content === 'string' ? content : JSON.stringify(content)], `${index}`),
  );
  const { batches, problems } = await sortFiles(files);
  expect([problems, batches.length]).toEqual([[], 1]);
  const read = { traces: [], note: '' };
  await batches[0].reader.read(batches[0].sources, {
    trace: async (trace) => read.traces.push(trace),
    traceSet: async () => {},
    note: (_, note) => (read.note = note),
  });
  return { ...read, outlines: read.traces.map(outlineOf) };
}

/** A line for each message. A call is marked `+` if it was parallel, and `!` if it failed. */
export function outlineOf({ messages }) {
  return messages.map(({ role, text, tool, args, result, failed, parallel }) =>
    role === 'call'
      ? `${parallel ? '+' : ''}${tool}(${Object.values(args)}) ${failed ? '!' : '='} ${result}`
      : `${role}: ${text}`,
  );
}
