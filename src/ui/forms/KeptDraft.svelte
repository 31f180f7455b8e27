<!-- @component Put first in a form, it brings back the edits that the form was left with, and offers to drop them. -->
<script lang="ts" module>
  /** By the address and the content that each began from, so that a changed source opens afresh. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is read only as a form opens
  const kept = new Map<string, unknown>();
</script>

<script lang="ts" generics="Draft">
  import { onDestroy, untrack } from 'svelte';
  import { canonicalJson, sameJson } from '../../engine/core/schema/json';
  import { route } from '../router.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();

  const opening = untrack(() => $state.snapshot(draft)) as Draft;
  const key = canonicalJson([route.hash, opening]);
  let isRestored = $state(kept.has(key));
  if (kept.has(key)) draft = kept.get(key) as Draft;

  onDestroy(() => {
    const edited = $state.snapshot(draft);
    if (sameJson(edited, opening)) kept.delete(key);
    else kept.set(key, edited);
  });

  function discard(): void {
    [draft, isRestored] = [structuredClone(opening), false];
  }
</script>

{#if isRestored}
  <p class="small muted">
    This form is as you left it. <button class="link" onclick={discard}>Discard my edits</button>
  </p>
{/if}
