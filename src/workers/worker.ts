/**
 * The script of a tab's queryWorker, which serves queries, reports, imports and exports, and of each run's
 * runner. A part is loaded at its first call, so that a screen waits only for the code that it needs.
 */
import { expose } from 'comlink';
import { inPlainWords } from '../store/db';
import { rollBackImports } from '../store/episodes';
import { migrateReviews, setsToMigrate } from '../store/migrate-reviews';
import { IMPORT_LOCK } from './protocol';

const PARTS = {
  audit: () => import('./query/audit'),
  backtest: () => import('./query/backtest'),
  confirmations: () => import('./query/confirmations'),
  drafting: () => import('./query/drafting'),
  embeddings: () => import('./embedder/download'),
  exporting: () => import('./query/exporting'),
  importing: () => import('./query/import-queue'),
  items: () => import('./query/items'),
  listing: () => import('./query/listing'),
  playbooks: () => import('./query/playbooks'),
  providers: () => import('./query/providers'),
  published: () => import('./query/published'),
  queries: () => import('./query/queries'),
  reviews: () => import('./query/reviews'),
  rules: () => import('./query/rules'),
  runner: () => import('./runner'),
  consolidation: () => import('./query/consolidation'),
  runPlaybooks: () => import('./query/run-playbooks'),
  runs: () => import('./query/runs'),
  toolList: () => import('../engine/traces/tool-list'),
  traceEdits: () => import('./query/trace-edits'),
  verdicts: () => import('./query/verdicts'),
  workflows: () => import('./query/workflows'),
};

export type Parts = { [Name in keyof typeof PARTS]: Awaited<ReturnType<(typeof PARTS)[Name]>> };

async function migrate(): Promise<void> {
  if ((await setsToMigrate()).length > 0)
    await navigator.locks.request(IMPORT_LOCK, migrateReviews);
}

const isQueryWorker = self.name === 'query';
// A full disk must not keep anything from opening. The next start tries again.
const migrated = isQueryWorker && migrate().catch(() => undefined);

const NOT_LOADED = 'Part of Faultline could not be loaded. Reload the page; stored runs are safe.';

async function call(part: keyof Parts, method: string, ...args: unknown[]): Promise<unknown> {
  const methods = await PARTS[part]().catch((cause: unknown) => {
    throw new Error(NOT_LOADED, { cause });
  });
  await migrated;
  try {
    return await Reflect.get(methods, method)(...args);
  } catch (error) {
    throw inPlainWords(error);
  }
}

export type WorkerApi = typeof call;
expose(call);

if (isQueryWorker) void navigator.locks.request(IMPORT_LOCK, rollBackImports);
