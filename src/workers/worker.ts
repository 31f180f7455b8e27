/**
 * The script of a tab's desk, which serves queries, reports, imports and exports, and of each run's
 * runner. A part is loaded at its first call, so that a screen waits only for the code that it needs.
 */
import { expose } from 'comlink';
import { inPlainWords } from '../store/db';
import { sweepStaging } from '../store/shelf';
import { IMPORT_LOCK } from './protocol';

const PARTS = {
  audit: () => import('./desk/audit'),
  embeddings: () => import('./embedder/download'),
  exporting: () => import('./desk/exporting'),
  importing: () => import('./desk/import-queue'),
  items: () => import('./desk/items'),
  listing: () => import('./desk/listing'),
  playbooks: () => import('./desk/playbooks'),
  providers: () => import('./desk/providers'),
  queries: () => import('./desk/queries'),
  reviews: () => import('./desk/reviews'),
  runner: () => import('./runner/start'),
  runPlaybooks: () => import('./desk/run-playbooks'),
  runs: () => import('./desk/runs'),
  verdicts: () => import('./desk/verdicts'),
  workflows: () => import('./desk/workflows'),
};

export type Parts = { [Name in keyof typeof PARTS]: Awaited<ReturnType<(typeof PARTS)[Name]>> };

const NOT_LOADED = 'Part of Faultline could not be loaded. Reload the page; stored runs are safe.';

async function call(part: keyof Parts, method: string, ...args: unknown[]): Promise<unknown> {
  const methods = await PARTS[part]().catch((cause: unknown) => {
    throw new Error(NOT_LOADED, { cause });
  });
  try {
    return await Reflect.get(methods, method)(...args);
  } catch (error) {
    throw inPlainWords(error);
  }
}

export type Call = typeof call;
expose(call);

if (self.name === 'desk') void navigator.locks.request(IMPORT_LOCK, sweepStaging);
