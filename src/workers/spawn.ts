import { wrap, type Remote } from 'comlink';

export interface Spawned<Api> {
  /** Rejects if the worker fails to load, where a bare Comlink call would wait for ever. */
  call<Result extends Promise<unknown>>(
    use: (api: Remote<Api>) => Result,
  ): Promise<Awaited<Result>>;
  terminate(): void;
}

/**
 * A worker's first script. Its import is dynamic, since Firefox takes a blob's static imports past the service
 * worker, and so fails offline. Messages that arrive meanwhile are held back, then delivered in order.
 */
function loaderOf(url: string): string {
  return `
    const early = [];
    const hold = (event) => {
      event.stopImmediatePropagation();
      early.push(event.data);
    };
    addEventListener('message', hold);
    import(${JSON.stringify(url)}).then(() => {
      removeEventListener('message', hold);
      for (const data of early.splice(0)) dispatchEvent(new MessageEvent('message', { data }));
    }, (error) => setTimeout(() => { throw error; }));`;
}

/** A worker loaded by URL escapes a `<meta>` content security policy. One from a blob inherits it. */
export function spawn<Api>(url: string, name: string): Spawned<Api> {
  const source = loaderOf(new URL(url, import.meta.url).href);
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
