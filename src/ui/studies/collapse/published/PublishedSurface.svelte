<!-- @component One published surface, which is never to be taken for a result of this lab. -->
<script lang="ts">
  import {
    PUBLISHED,
    PUBLISHED_SOURCE,
    type PublishedId,
  } from '../../../../engine/studies/collapse/schema/published';
  import Figure from '../../../charts/Figure.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import PhaseDiagram from '../figures/PhaseDiagram.svelte';
  import { tableOfCells, type ShownCell } from '../figures/surface';

  let { id, cells }: { id: PublishedId; cells: ShownCell[] } = $props();

  const { title, reading, correlations } = $derived(PUBLISHED[id]);
</script>

<p class="small"><span class="tag accent">published by its authors</span> {reading}</p>
<Figure
  caption="Each cell shows the successes published in the {PUBLISHED_SOURCE}. The 95% intervals and the sentence above are ours."
  table={{ ...tableOfCells(cells), title }}
>
  <PhaseDiagram {cells} boundary={[]} rowHeight={64} />
</Figure>
{#if correlations.length > 0}
  <p class="small">
    <Explained
      text="How well each measure of load predicts failure, as published (1 is a perfect ranking):"
    />
  </p>
  <dl class="small">
    {#each correlations as [measure, spearman] (measure)}
      <div>
        <dt class="muted">{measure}</dt>
        <dd>{spearman.toFixed(3)}</dd>
      </div>
    {/each}
  </dl>
{/if}

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.5rem;
    margin-top: -0.5rem;
    font-variant-numeric: tabular-nums;
  }
</style>
