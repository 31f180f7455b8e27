<script lang="ts">
  import type { CollapseReport } from '../../../../engine/studies/collapse/schema/analysis';
  import CellTable from './CellTable.svelte';
  import CliffTest from './CliffTest.svelte';
  import HarnessTable from './HarnessTable.svelte';
  import Onsets from './Onsets.svelte';
  import Predictors from './Predictors.svelte';
  import Reruns from './Reruns.svelte';
  import Warnings from './Warnings.svelte';

  interface Props {
    arm: CollapseReport['arms'][number];
    /** Leaves out the cards that have nothing to show. */
    isBrief?: boolean;
  }
  let { arm, isBrief = false }: Props = $props();
</script>

<div class="halves">
  <div class="stack">
    <HarnessTable {arm} />
    {#if arm.predictors.some(({ spearman }) => spearman !== null) || !isBrief}
      <Predictors predictors={arm.predictors} />
    {/if}
    {#if arm.warnings.length > 0}
      <Onsets onsets={arm.onsets} />
      <Warnings warnings={arm.warnings} />
    {/if}
    {#if arm.reruns || !isBrief}<Reruns reruns={arm.reruns} />{/if}
  </div>
  <div class="stack">
    {#if arm.cliff || !isBrief}<CliffTest cliff={arm.cliff} />{/if}
    <CellTable cells={arm.cells} />
  </div>
</div>
