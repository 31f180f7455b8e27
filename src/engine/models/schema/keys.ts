import { InputError } from '../../core/schema/errors';
import type { Endpoint } from './model';
import { PROVIDERS } from './providers';

/** Pasting often brings along spaces and zero-width characters, which no header can carry. */
export function cleanKey(pasted: string, source = 'apiKey'): string {
  const key = String(pasted).replace(/[\s\p{Cf}]/gu, '');
  if (/[^!-~]/.test(key))
    throw new InputError(`${source}: It has characters that no key has. Copy it again.`);
  return key;
}

/** A hosted provider always wants one at its own URL. Of any other server, only the user knows. */
export function needsKey({ provider, baseUrl }: Endpoint): boolean {
  return PROVIDERS[provider].hosted && PROVIDERS[provider].baseUrl === baseUrl;
}
