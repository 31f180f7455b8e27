<!-- @component Buttons and links that fold out. Closing it gives the focus back to its button. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
  let menu = $state<HTMLDetailsElement>();
  let button = $state<HTMLElement>();

  /** It asks the element, since a bound `open` lags by a task and would miss a quick key. */
  function close(): void {
    if (!menu?.open) return;
    if (menu.contains(document.activeElement)) button?.focus();
    menu.open = false;
  }

  const closeUnless =
    (kept: HTMLElement | undefined) =>
    ({ target }: Event): void => {
      if (!kept?.contains(target as Node)) close();
    };
</script>

<!-- The click is caught on its way down, so that an item that takes the focus has the last word. -->
<svelte:window
  onclickcapture={closeUnless(button)}
  onfocusin={closeUnless(menu)}
  onkeydown={({ key }) => key === 'Escape' && close()}
/>

<details bind:this={menu}>
  <summary class="button" bind:this={button}>{label}</summary>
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
