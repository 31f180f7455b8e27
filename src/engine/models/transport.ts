import type { Network } from './provider';

const STALL_MS = 15_000;
const MAX_BODY_CHARACTERS = 8_000_000;

/** The server answered, but its body never arrived whole. */
export class BrokenBody extends Error {}

/**
 * The fetch that both SDKs use. It reaches one origin and follows no redirect, so a key cannot go
 * elsewhere, and it drops the SDKs' telemetry headers, which fail the CORS preflight of many servers.
 */
export function transportTo(origin: string, hasKey: boolean, network: Network): Network['fetch'] {
  return async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    if (url.origin !== origin)
      throw new Error(`Refused to call ${url.origin} in place of ${origin}.`);

    const headers = new Headers(init?.headers);
    for (const name of [...headers.keys()]) {
      const isPlaceholder = !hasKey && (name === 'authorization' || name === 'x-api-key');
      if (isPlaceholder || /^(x-stainless-|user-agent$)/.test(name)) headers.delete(name);
    }
    const response = await network.fetch(url, {
      ...init,
      headers,
      redirect: 'error',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    });
    const body = await readBody(response, network);
    // A new `Response` would stream the body through the browser again, behind every other lane's work.
    return Object.assign(response, {
      text: async () => body,
      json: async (): Promise<unknown> => JSON.parse(body),
    });
  };
}

/** Blank keep-alive lines may go on until the call's timeout, but a body that has begun must flow. */
async function readBody(response: Response, { clock }: Network): Promise<string> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let body = '';
  while (reader) {
    const waiting = new AbortController();
    const stall = body === '' ? [] : [clock.sleep(STALL_MS, waiting.signal)];
    const chunk = await Promise.race([reader.read(), ...stall])
      .catch((error: Error) => {
        throw error.name === 'AbortError' ? error : new BrokenBody('The reply broke off midway.');
      })
      .finally(() => waiting.abort('read'));
    if (chunk?.done) break;
    if (!chunk || body.length > MAX_BODY_CHARACTERS) {
      void reader.cancel().catch(() => undefined);
      throw new BrokenBody(chunk ? 'The reply is larger than 8 MB.' : 'The reply stalled midway.');
    }
    body = (body + decoder.decode(chunk.value, { stream: true })).trimStart();
  }
  return body;
}
