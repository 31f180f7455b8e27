<script lang="ts">
  import type { CollapseReport } from '../../../../engine/studies/collapse/schema/analysis';
  import CellTable from './CellTable.svelte';
  import CliffTest from './CliffTest.svelte';
  import HarnessTable from './HarnessTable.svelte';
  import Onsets from './Onsets.svelte';
  import Predictors from './Predictors.svelte';
  import Reruns from './Reruns.svelte';
  import Warnings from './Warnings.svelte';

  let { arm }: { arm: CollapseReport['arms'][number] } = $props();
</script>

<div class="halves">
  <div class="stack">
    <HarnessTable {arm} />
    <Predictors predictors={arm.predictors} cells={arm.cells.filter(({ n }) => n > 0).length} />
    {#if arm.warnings.length > 0}
      <Onsets onsets={arm.onsets} />
      <Warnings warnings={arm.warnings} />
    {/if}
    <Reruns reruns={arm.reruns} />
  </div>
  <div class="stack">
    <CliffTest cliff={arm.cliff} />
    <CellTable cells={arm.cells} />
  </div>
</div>
