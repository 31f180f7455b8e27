<script lang="ts">
  import type { Snippet } from 'svelte';

  let { fault = false, children }: { fault?: boolean; children: Snippet } = $props();
</script>

<div class={['notice', { warns: fault }]} role={fault ? 'alert' : 'status'}>
  {@render children()}
</div>

<style>
  .notice {
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }

  .warns {
    background: var(--fault-wash);
  }
</style>
