<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
  let menu = $state<HTMLDetailsElement>();
  let open = $state(false);

  function closeUnlessToggling({ target }: MouseEvent): void {
    if (!menu?.firstElementChild?.contains(target as Node)) open = false;
  }
</script>

<svelte:window
  onclick={closeUnlessToggling}
  onkeydown={({ key }) => key === 'Escape' && (open = false)}
/>

<details bind:this={menu} bind:open>
  <summary class="button">{label}</summary>
  <div class="items">{@render children()}</div>
</details>

<style>
  details > summary.button {
    margin: 0;
  }

  summary::after {
    content: '';
    width: 6px;
    height: 6px;
    margin: -4px 0 0 0.5rem;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
  }

  /* Placed against the row of buttons, so that it stays on a narrow screen. */
  .items {
    position: absolute;
    top: calc(100% + 0.25rem);
    right: 0;
    z-index: 2;
    display: grid;
    width: 16rem;
    padding: 0.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: 0 8px 24px #0002;
  }

  .items > :global(*) {
    justify-content: start;
    border: 0;
    font-weight: 400;
  }
</style>
