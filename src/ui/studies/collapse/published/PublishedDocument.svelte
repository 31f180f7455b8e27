<script lang="ts">
  import {
    PUBLISHED,
    type PublishedId,
  } from '../../../../engine/studies/collapse/schema/published';
  import type { ShownCell } from '../figures/surface';
  import Cautions from './Cautions.svelte';
  import Introduction from './Introduction.svelte';
  import PublishedSurface from './PublishedSurface.svelte';

  let { surfaces }: { surfaces: { id: PublishedId; cells: ShownCell[] }[] } = $props();
</script>

<main class="stack">
  <Introduction />
  {#each surfaces as { id, cells } (id)}
    <section class="card stack">
      <h2>{PUBLISHED[id].title}</h2>
      <PublishedSurface {id} {cells} />
    </section>
  {/each}
  <Cautions />
</main>
