<script lang="ts">
  import type {
    CollapseReport,
    Confirmation,
  } from '../../../engine/studies/collapse/schema/analysis';
  import type { CollapseSpec } from '../../../engine/studies/collapse/schema/spec';
  import type { Run } from '../../../engine/studies/schema/run';
  import DriverTag from '../../parts/DriverTag.svelte';
  import DocumentHead from '../../screens/run/DocumentHead.svelte';
  import Methods from '../../screens/run/Methods.svelte';
  import { pValue } from '../../wording';
  import ArmAnalysis from './analysis/ArmAnalysis.svelte';
  import BoundaryTable from './analysis/BoundaryTable.svelte';
  import RemedyEffects from './analysis/RemedyEffects.svelte';
  import { surfaceOf } from './figures/surface';
  import SurfaceFigure from './figures/SurfaceFigure.svelte';

  let {
    run,
    report,
    confirmations,
  }: { run: Run<CollapseSpec>; report: CollapseReport; confirmations: Confirmation[] } = $props();
</script>

<main class="stack">
  <DocumentHead {run} {report} />
  <p>{report.confirmation?.finding ?? report.recommendation}</p>
  <Methods {report} />
  {#if report.comparisons.length > 0}
    <section class="stack tight">
      <h2>Paired comparisons</h2>
      {#each report.comparisons as comparison (comparison)}<p class="small">
          {comparison.finding}
          {pValue(comparison.p)}.
        </p>{/each}
    </section>
  {/if}
  <RemedyEffects {report} />
  {#each report.arms as arm, index (arm)}
    <section class="card stack tight">
      <div class="row">
        <h2>{arm.name}</h2>
        <DriverTag driver={arm.driver} /><span class="small muted">{arm.agent}</span>
      </div>
      <p>{arm.finding} {arm.operatingPoint.finding}</p>
      {#each confirmations.filter((child) => child.arm === index) as { id, finding } (id)}<p>
          {finding}
        </p>{/each}
      <SurfaceFigure {...surfaceOf(run, arm)} />
    </section>
    <BoundaryTable {arm} />
    <ArmAnalysis {arm} />
  {/each}
</main>
