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

  const { title, task, reading, correlations } = $derived(PUBLISHED[id]);
</script>

<p class="small"><span class="tag accent">published by its authors</span> {task}</p>
<Figure
  caption="Each cell shows the successes published in the {PUBLISHED_SOURCE}. The 95% intervals are worked out here."
  table={{ ...tableOfCells(cells), title }}
>
  <PhaseDiagram {cells} boundary={[]} rowHeight={64} />
</Figure>
<p><strong>Our reading.</strong> {reading}</p>
{#if correlations.length > 0}
  <p class="small">
    <Explained text="How well each measure predicts failure, as published (1 is best):" />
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
  strong {
    font-weight: 600;
  }

  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.5rem;
    margin-top: -0.5rem;
    font-variant-numeric: tabular-nums;
  }
</style>
