/** A preset changes the tasks. The models and keys that the user has entered go along to the next one. */
import { getContext, setContext } from 'svelte';
import type { ModelDraft } from '../../forms/drafts';
import { KeyDrafts } from '../../forms/keys.svelte';

class Carried {
  /** With the address of the form that they are from. */
  last: { hash: string; models: ModelDraft[] } | undefined;
  readonly keys = new KeyDrafts(true);
}

/** It lasts as long as the calling screen. A spec from anywhere but a preset neither gives nor takes. */
export function carryBetweenPresets(isPreset: () => boolean): void {
  const carried = new Carried();
  setContext(Carried, () => (isPreset() ? carried : undefined));
}

export function getCarried(): Carried | undefined {
  return getContext<(() => Carried | undefined) | undefined>(Carried)?.();
}
