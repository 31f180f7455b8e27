import { at } from '../engine/core/random';
import { InputError } from '../engine/core/schema/errors';
import {
  hostedProviderAt,
  modelsOf,
  originOf,
  originsOf,
  type WithAgents,
} from '../engine/models/schema/endpoints';
import { cleanKey, needsKey } from '../engine/models/schema/keys';
import type { Keys } from '../engine/models/schema/model';
import { PROVIDERS } from '../engine/models/schema/providers';

const OWN_VARIABLE = 'FAULTLINE_API_KEY';

type Environment = Record<string, string | undefined>;

/**
 * A provider's variable goes only to that provider's own origin. FAULTLINE_API_KEY goes to the one origin
 * that is called, or of several to the one that has no key of its provider's.
 */
export function keysFrom(environment: Environment, spec: WithAgents): Keys {
  const keyIn = (name: string): string => cleanKey(environment[name] ?? '', name);
  const origins = originsOf(spec);
  const keys: Keys = {};
  for (const origin of origins) {
    const key = hostedProviderAt(origin)?.keyVariables?.map(keyIn).find(Boolean);
    if (key) keys[origin] = key;
  }

  const takers = origins.length === 1 ? origins : origins.filter((origin) => !keys[origin]);
  const own = takers.length > 0 && keyIn(OWN_VARIABLE);
  if (own && takers.length > 1)
    throw new InputError(
      `${OWN_VARIABLE} is one key, and the arms use several endpoints: ${takers.join(', ')}. Give hosted providers their own variables, or run the arms apart.`,
    );
  if (own) keys[at(takers, 0)] = own;

  const lacking = modelsOf(spec).find((model) => needsKey(model) && !keys[originOf(model)]);
  if (!lacking) return keys;
  const [variable] = PROVIDERS[lacking.provider].keyVariables ?? [];
  throw new InputError(
    `A key for ${originOf(lacking)} is needed. Set ${variable} or ${OWN_VARIABLE}.`,
  );
}

/** The SDKs read tokens, headers and account ids from here by themselves, and would send them to any server. */
export function hideFromSdks(environment: Environment): void {
  for (const name of Object.keys(environment))
    if (/^(OPENAI|ANTHROPIC)_/i.test(name)) Reflect.deleteProperty(environment, name);
}
