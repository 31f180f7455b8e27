<!-- @component Lets a wide table scroll sideways, by keyboard too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
<div class="scrolls" role="group" aria-label={label} tabindex="0">{@render children()}</div>
