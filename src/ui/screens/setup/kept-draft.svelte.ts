import { onDestroy } from 'svelte';
import { route } from '../../router.svelte';

/** Edits by the address that they began from, so that a look at another screen loses none. */
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is read only as a form opens
const kept = new Map<string, unknown>();

/** The draft that this address was left with, if any. `current` gives the one to keep on leaving. */
export function keptDraft<Draft>(current: () => Draft): Draft | undefined {
  const address = route.hash;
  onDestroy(() => kept.set(address, $state.snapshot(current())));
  return kept.get(address) as Draft | undefined;
}
