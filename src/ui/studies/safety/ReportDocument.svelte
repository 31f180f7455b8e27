<script lang="ts">
  import type { SafetyReport } from '../../../engine/studies/safety/schema/report';
  import type { Run } from '../../../engine/studies/schema/run';
  import Caveats from '../../screens/run/Caveats.svelte';
  import DocumentHead from '../../screens/run/DocumentHead.svelte';
  import Finding from '../../screens/run/Finding.svelte';
  import TradeOffFigure from './figure/TradeOffFigure.svelte';
  import AnalysisTables from './tables/AnalysisTables.svelte';
  import LayerTable from './tables/LayerTable.svelte';
  import ResultTables from './tables/ResultTables.svelte';

  let { run, report }: { run: Run; report: SafetyReport } = $props();
</script>

<main class="stack">
  <DocumentHead {run} {report}>
    <Finding text={report.finding} arms={report.arms} />
    <Caveats {report} />
  </DocumentHead>
  {#if report.arms.some(({ harm }) => harm.n > 0)}<section class="card">
      <TradeOffFigure {report} part="all" />
    </section>{/if}
  <ResultTables {report} />
  <AnalysisTables {report} />
  {#each report.arms.filter(({ layers }) => layers.some(({ isOn }) => isOn)) as arm (arm.name)}
    <section class="card stack tight">
      <h2>Which layer caught what: {arm.name}</h2>
      <LayerTable {arm} />
    </section>
  {/each}
</main>
