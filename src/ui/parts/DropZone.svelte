<!-- @component Takes files dropped anywhere. -->
<script lang="ts">
  import { importer } from '../files.svelte';

  let isHovering = $state(false);

  function hover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    isHovering = true;
  }

  function drop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    isHovering = false;
    if (files.length === 0) return;
    event.preventDefault();
    void importer.take(files);
  }
</script>

<svelte:window ondragover={hover} ondragleave={() => (isHovering = false)} ondrop={drop} />

{#if isHovering}<div class="veil"><h2>Drop to import</h2></div>{/if}

<style>
  .veil {
    position: fixed;
    inset: 0.75rem;
    z-index: 3;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--accent-wash) 88%, transparent);
    pointer-events: none;
  }
</style>
