/** API keys, each tied to an origin. They live in this tab's memory unless asked to be remembered. */
import { InputError } from '../../engine/core/schema/errors';
import {
  modelsOf,
  originOf,
  originsOf,
  type WithAgents,
} from '../../engine/models/schema/endpoints';
import { cleanKey, needsKey } from '../../engine/models/schema/keys';
import type { Keys } from '../../engine/models/schema/model';
import { channel, notifyEverywhere, notifyHere } from './changes';
import { queryWorker } from './spawn';

export interface KeyOptions {
  apiKey?: string;
  /** By origin, for a run whose arms use several endpoints. */
  apiKeys?: Keys;
}

const inMemory = new Map<string, string>();
channel.listen((signal) => signal.type === 'key-forgotten' && inMemory.delete(signal.origin));

export async function allKeys(): Promise<Keys> {
  return { ...(await queryWorker.providers.rememberedKeys()), ...Object.fromEntries(inMemory) };
}

export async function heldKeys(): Promise<{ origin: string; remembered: boolean }[]> {
  const remembered = await queryWorker.providers.rememberedKeys();
  return Object.keys(await allKeys()).map((origin) => ({
    origin,
    remembered: origin in remembered,
  }));
}

export async function holdKey(origin: string, pasted: string, remember: boolean): Promise<void> {
  const key = cleanKey(pasted);
  inMemory.set(origin, key);
  // A key remembered earlier would otherwise come back at the next reload.
  await (remember
    ? queryWorker.providers.rememberKey(origin, key)
    : queryWorker.providers.forgetKey(origin));
  notifyEverywhere();
}

export async function forgetKey(origin: string): Promise<void> {
  inMemory.delete(origin);
  channel.send({ type: 'key-forgotten', origin });
  await queryWorker.providers.forgetKey(origin);
  notifyEverywhere();
}

function givenKeys(spec: WithAgents, { apiKey, apiKeys = {} }: KeyOptions): Keys {
  const origins = originsOf(spec);
  if (apiKey && origins.length > 1) {
    throw new InputError(
      `apiKey: The arms use several endpoints. Give apiKeys by origin: ${origins.join(', ')}.`,
    );
  }
  const entries = Object.entries(apiKeys).map(([url, key]) => {
    if (!URL.canParse(url))
      throw new InputError('apiKeys: Each name must be an origin, such as https://api.openai.com.');
    return [originOf({ baseUrl: url }), key] as const;
  });
  const [only] = origins;
  if (only && apiKey !== undefined) entries.push([only, apiKey]);
  return Object.fromEntries(entries.map(([origin, key]) => [origin, cleanKey(key)]));
}

/**
 * The keys for a run: those given, which are then held in memory, or else those already held. An
 * empty key means "send none". `keyedOrigins` are known to need one, as are the hosted providers.
 */
export async function keysFor(
  spec: WithAgents,
  keyedOrigins: string[],
  options: KeyOptions = {},
): Promise<Keys> {
  const given = givenKeys(spec, options);
  const known = { ...(await allKeys()), ...given };
  for (const model of modelsOf(spec)) {
    const origin = originOf(model);
    const isNeeded = needsKey(model) || (keyedOrigins.includes(origin) && !(origin in given));
    if (isNeeded && !known[origin]) throw new InputError(`apiKey: A key for ${origin} is needed.`);
  }
  for (const [origin, key] of Object.entries(given)) if (key) inMemory.set(origin, key);
  if (Object.keys(given).length > 0) notifyHere();
  return Object.fromEntries(
    originsOf(spec).flatMap((origin) => (known[origin] ? [[origin, known[origin]]] : [])),
  );
}
