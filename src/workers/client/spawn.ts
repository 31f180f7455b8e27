import { spawn } from '../spawn';
import type { Parts, WorkerApi } from '../worker';
import workerUrl from '../worker?worker&url';

/** An object whose every property is made from its name. */
function named<T extends object>(make: (name: string) => unknown): T {
  return new Proxy({} as T, { get: (_, name) => make(String(name)) });
}

const worker = spawn<WorkerApi>(workerUrl, 'query');

/** `queryWorker.part.method(…)` runs in this tab's query worker. */
export const queryWorker = named<Omit<Parts, 'runner'>>((part) =>
  named(
    (method) =>
      (...args: unknown[]) =>
        worker.call((call) => call(part as keyof Parts, method, ...args)),
  ),
);

export function spawnRunner(): Parts['runner'] & { terminate(): void } {
  const worker = spawn<WorkerApi>(workerUrl, 'runner');
  return {
    start: (...args) => worker.call((call) => call('runner', 'start', ...args) as Promise<boolean>),
    terminate: worker.terminate,
  };
}
