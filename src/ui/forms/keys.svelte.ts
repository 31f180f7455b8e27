import type { Keys } from '../../engine/models/schema/model';
import { lab } from '../../workers/client';

/** What one form has been told about keys, by origin. Changing a URL never carries a key along. */
export class KeyDrafts {
  readonly typed = $state<Record<string, string>>({});
  readonly remember = $state<Record<string, boolean>>({});
  readonly useHeld = $state<Record<string, boolean>>({});

  /** A spec from a link or a file is not trusted with held keys until the user says so. */
  constructor(private readonly isTrusted: boolean) {}

  usesHeld(origin: string): boolean {
    return this.useHeld[origin] ?? this.isTrusted;
  }

  /** The key to send: the typed one, none (empty), or whichever is held (undefined). */
  keyFor(origin: string): string | undefined {
    return this.typed[origin] || (this.usesHeld(origin) ? undefined : '');
  }

  /** Hands typed keys to the keyring, and gives the options for starting a run. */
  async commit(origins: string[]): Promise<{ apiKeys: Keys }> {
    const apiKeys: Keys = {};
    for (const origin of origins) {
      const key = this.keyFor(origin);
      if (key) await lab.holdKey(origin, key, this.remember[origin] ?? false);
      if (key !== undefined) apiKeys[origin] = key;
    }
    return { apiKeys };
  }
}
