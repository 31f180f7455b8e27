<script lang="ts">
  import type { CollapseReport } from '../../../engine/studies/collapse/schema/analysis';
  import type { CollapseSpec } from '../../../engine/studies/collapse/schema/spec';
  import type { Run } from '../../../engine/studies/schema/run';
  import DriverTag from '../../parts/DriverTag.svelte';
  import DocumentHead from '../../screens/run/DocumentHead.svelte';
  import Finding from '../../screens/run/Finding.svelte';
  import Methods from '../../screens/run/Methods.svelte';
  import { DRIVERS, pValue } from '../../wording';
  import ArmAnalysis from './analysis/ArmAnalysis.svelte';
  import BoundaryTable from './analysis/BoundaryTable.svelte';
  import RemedyEffects from './analysis/RemedyEffects.svelte';
  import { surfaceOf } from './figures/surface';
  import SurfaceFigure from './figures/SurfaceFigure.svelte';

  let { run, report, level }: { run: Run<CollapseSpec>; report: CollapseReport; level?: number } =
    $props();
</script>

<main class="stack">
  <DocumentHead {run} {report}>
    <Finding text={report.recommendation} arms={report.arms} />
  </DocumentHead>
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
  {#each report.arms as arm (arm)}
    <div class="stack" data-source="{run.title}: {arm.name} ({DRIVERS[arm.driver]})">
      <section class="card stack tight">
        <div class="row">
          <h2>{arm.name}</h2>
          <DriverTag driver={arm.driver} /><span class="small muted">{arm.agent}</span>
        </div>
        <p>{arm.finding}</p>
        <SurfaceFigure {...surfaceOf(run, arm, level)} />
      </section>
      {#if !run.confirms}
        <section class="card stack tight">
          <h2>Operating point of {arm.name}</h2>
          <p>{arm.operatingPoint.finding}</p>
          {#each arm.confirmations as { finding }, index (index)}<p class="small">
              {finding}
            </p>{/each}
        </section>
        <BoundaryTable {arm} />
      {/if}
      <ArmAnalysis {arm} isBrief />
    </div>
  {/each}
  <Methods {report} />
</main>
