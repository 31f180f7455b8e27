/** What to do when a call got no answer at all. A browser hides why, so the advice goes by where the call was made. */
import type { Network } from './provider';
import { originOf } from './schema/endpoints';
import type { Endpoint } from './schema/model';
import { PROVIDERS } from './schema/providers';

const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;
const WAYS_AROUND = 'Put the server behind HTTPS, or serve Faultline from your own machine';

/** Safari, and every browser on iOS. Chrome names WebKit too, and only those built on it name Chrome. */
function isWebKit(userAgent: string): boolean {
  return userAgent.includes('AppleWebKit/') && !userAgent.includes('Chrome/');
}

export function adviceOnUnreachable(endpoint: Endpoint, { isBrowser, page }: Network): string {
  const origin = originOf(endpoint);
  if (!isBrowser) return `${origin} is down, or cannot be reached from this machine.`;

  const usual = `${origin} is down, or does not allow this page (CORS). ${PROVIDERS[endpoint.provider].reachAdvice} If the browser asks to reach your local network, allow it.`;
  if (!page?.origin.startsWith('https:') || !origin.startsWith('http:')) return usual;

  const isLoopback = LOOPBACK.test(new URL(origin).hostname);
  if (isWebKit(page.userAgent))
    return `Safari and other WebKit browsers let an HTTPS page call no http:// address, not even localhost. ${WAYS_AROUND}${isLoopback ? ', or use Chrome or Firefox' : ''}.`;
  // Chrome may let a private address through, with the user's permission.
  return isLoopback
    ? usual
    : `Most browsers let an HTTPS page call no http:// address but localhost. ${WAYS_AROUND}. If yours allows it: ${usual}`;
}
