<script lang="ts">
  import type { Snippet } from 'svelte';

  let {
    title,
    tag = '',
    isHere = false,
    children,
  }: { title: string; tag?: string; isHere?: boolean; children: Snippet } = $props();
</script>

<div class={['stack tight panel', { here: isHere }]}>
  <h3>
    {title}
    {#if tag}<span class={['tag', { accent: isHere }]}>{tag}</span>{/if}
  </h3>
  {@render children()}
</div>

<style>
  .panel {
    padding: 0.5rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--page);
  }

  .here {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
