<!-- @component Put first in a form, it brings back the edits that the form was left with, also after a reload, and offers to drop them. -->
<script lang="ts" generics="Draft">
  import { untrack } from 'svelte';
  import { canonicalJson } from '../../engine/core/schema/json';
  import { route } from '../router.svelte';
  import { getCarried } from './carried';

  let { draft = $bindable() }: { draft: Draft } = $props();

  const opening = untrack(() => $state.snapshot(draft)) as Draft;
  /** By the address and the content that it began from, so that a changed source opens afresh. */
  const key = `draft ${canonicalJson([route.hash, opening])}`;
  const kept = sessionStorage.getItem(key);
  let isRestored = $state(kept !== null);
  if (kept !== null) draft = JSON.parse(kept) as Draft;
  const carried = getCarried();
  if (carried) carried.isAwaited = kept === null;

  /** What the form fills in by itself, such as a price, is no edit. */
  let unedited = canonicalJson(opening);
  let isTouched = kept !== null;
  const touch = (): void => void (isTouched = true);

  $effect(() => {
    const edited = canonicalJson($state.snapshot(draft));
    if (!isTouched) unedited = edited;
    if (edited === unedited) return sessionStorage.removeItem(key);
    try {
      sessionStorage.setItem(key, JSON.stringify(draft));
    } catch {
      // A draft too large to keep must not stop the form.
    }
  });

  /** For a form whose edits have been stored. */
  export function forget(): void {
    sessionStorage.removeItem(key);
  }

  function discard(): void {
    [draft, isRestored] = [structuredClone(opening), false];
  }
</script>

<svelte:document oninputcapture={touch} onclickcapture={touch} ondropcapture={touch} />

{#if isRestored}
  <p class="small muted">
    This form is as you left it. <button class="link" onclick={discard}>Discard my edits</button>
  </p>
{/if}
