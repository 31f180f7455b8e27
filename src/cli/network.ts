import { once, setMaxListeners } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import { systemClock } from '../engine/core/system-clock';
import type { Network } from '../engine/models/provider';

// Every call in flight listens for the run's stop, which Node would take for a leak.
setMaxListeners(Infinity);

/** A `Response` with one of these may not be given a body. */
const BODILESS = [204, 205];

/**
 * As much of `fetch` as the SDKs use, and it fails on a redirect. Node's own gives up after five minutes,
 * whatever the model's `timeoutSeconds`, and sends calls in bunches, which costs a twentieth of the call rate.
 */
const fetch: Network['fetch'] = async (input, { method, headers, body, signal } = {}) => {
  const url = new URL(String(input));
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method,
    headers: { 'user-agent': 'faultline', ...Object.fromEntries(new Headers(headers)) },
    signal: signal ?? undefined,
  });
  // A failure after the headers have come is the body's to report.
  request.on('error', () => undefined).end(body as string | undefined);
  const [response] = (await once(request, 'response').catch((cause: unknown) => {
    throw signal?.aborted ? cause : new TypeError('fetch failed', { cause });
  })) as [IncomingMessage];
  const { statusCode: status = 0, headers: received } = response;
  if (status >= 300 && status < 400) {
    response.destroy();
    const target = received.location ?? 'an address that it does not give';
    const cause = new Error(`HTTP ${status} redirects to ${target}, and redirects are refused`);
    throw new TypeError('fetch failed', { cause });
  }
  const init = { status, headers: received as Record<string, string> };
  if (!BODILESS.includes(status))
    return new Response(Readable.toWeb(response) as ReadableStream, init);
  response.resume();
  return new Response(null, init);
};

export const network: Network = {
  clock: systemClock,
  fetch,
  jitter: Math.random,
  isBrowser: false,
};
