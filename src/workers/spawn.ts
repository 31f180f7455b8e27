import { wrap, type Remote } from 'comlink';

export interface Spawned<Api> {
  /** Rejects if the worker fails to load, where a bare Comlink call would wait for ever. */
  call<Result extends Promise<unknown>>(
    use: (api: Remote<Api>) => Result,
  ): Promise<Awaited<Result>>;
  terminate(): void;
}

/** A worker loaded by URL escapes a `<meta>` content security policy. One from a blob inherits it. */
export function spawn<Api>(url: string, name: string): Spawned<Api> {
  const source = `import ${JSON.stringify(new URL(url, import.meta.url).href)};`;
  const blobUrl = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(blobUrl, { type: 'module', name });
  const api = wrap<Api>(worker);

  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  worker.addEventListener('error', () => {
    failure = new Error('A background worker failed. Reload the page; stored runs are safe.');
    for (const reject of waiting) reject(failure);
  });
  return {
    call: (use) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.add(reject);
        void Promise.resolve(use(api))
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    terminate() {
      worker.terminate();
      URL.revokeObjectURL(blobUrl);
    },
  };
}
