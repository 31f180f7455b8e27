import { afterEach, beforeEach } from 'vitest';
import { systemClock as clock } from '../src/engine/core/system-clock';
import { Runner } from '../src/engine/run/runner';
import { studyOf } from '../src/engine/studies';
import { db } from '../src/store/db';
import { DexieRunStore } from '../src/store/run-store';
import { getRun } from '../src/store/runs';
import { loadTrace } from '../src/store/traces';
import { exportFile } from '../src/workers/query/exporting';
import { importFiles } from '../src/workers/query/importing';
import { prepareReview, reviewSpecOf } from '../src/workers/query/reviews';
import { add, draft, prepareResume } from '../src/workers/query/runs';
import { startModelServer } from './model-server';

/** Real sockets, with waits a fiftieth as long. */
export const network = {
  fetch,
  jitter: Math.random,
  isBrowser: true,
  clock: { now: clock.now, sleep: (ms, signal) => clock.sleep(ms / 50, signal) },
};

export const wipe = () => Promise.all(db.tables.map((table) => table.clear()));

/** Gives each test of a file an empty store and a fresh model server, reached as `bench.model`. */
export function useBench() {
  const bench = {};
  beforeEach(async () => {
    await wipe();
    bench.model = await startModelServer();
  });
  afterEach(() => bench.model.close());
  return bench;
}

/** Does what a runner worker does, in this thread. */
export async function resume(id, { keys = {}, onRunner = undefined, ...options } = {}) {
  await prepareResume(id, options);
  const stored = await getRun(id);
  const [study, store] = [await studyOf(stored), new DexieRunStore(stored)];
  const host = {
    study,
    store,
    keys,
    network: options.network ?? network,
    loadTrace,
    onSignal() {},
  };
  const runner = new Runner(await store.load(), host);
  await runner.begin(options);
  onRunner?.(runner);
  await runner.play();
  return getRun(id);
}

export async function run(spec, options = {}) {
  const content = await draft(spec);
  await add(content);
  return resume(content.id, options);
}

/** Does what `reviewTraces` does, and gives the review's run. */
export async function review(traces, input, options = {}) {
  const id = await prepareReview(await reviewSpecOf(traces, input));
  return resume(id, { retry: 'all', restartUnfinished: true, ...options });
}

export const exportText = async (id, format = undefined) => (await exportFile(id, format)).text();
export const importContent = (...contents) =>
  importFiles(contents.map((content, index) => new File([content], `file${index}`)));

export async function countRows() {
  const counts = await Promise.all(db.tables.map((table) => table.count()));
  return counts.reduce((a, b) => a + b);
}
