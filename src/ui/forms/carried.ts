/** A preset changes the tasks. The models and keys that the user has entered go along to the next one. */
import { getContext, setContext } from 'svelte';
import type { ModelDraft } from './drafts';
import { KeyDrafts } from './keys.svelte';

class Carried {
  models: ModelDraft[] = [];
  /** Whether the form that is opening has no edits of its own, and has not taken the models yet. */
  isAwaited = false;
  readonly keys = new KeyDrafts(true);

  take(): ModelDraft[] {
    const models = this.isAwaited ? this.models : [];
    this.isAwaited = false;
    return models;
  }
}

/** It lasts as long as the calling screen. A spec from anywhere but a preset neither gives nor takes. */
export function carryBetweenPresets(isPreset: () => boolean): void {
  const carried = new Carried();
  setContext(Carried, () => (isPreset() ? carried : undefined));
}

export function getCarried(): Carried | undefined {
  return getContext<(() => Carried | undefined) | undefined>(Carried)?.();
}
