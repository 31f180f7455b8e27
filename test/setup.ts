import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import { db } from '../src/store/db';

fc.configureGlobal({ seed: 20261225, numRuns: 100 });

afterAll(async () => {
  vi.restoreAllMocks();
  await db.delete({ disableAutoOpen: false });
});
