<script lang="ts">
  import type { CollapseSpec } from '../../../../engine/schema/collapse/spec';
  import type { ArmReport } from '../../../../engine/schema/collapse/report';
  import type { RunOverview } from '../../../../engine/schema/run';
  import BoundaryTable from '../analysis/BoundaryTable.svelte';
  import { surfaceOf } from '../figures/surface';
  import SurfaceFigure from '../figures/SurfaceFigure.svelte';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import TableView from '../../../parts/TableView.svelte';
  import { route } from '../../../router.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import { interval, percent } from '../../../wording';
  import EpisodeTable from './EpisodeTable.svelte';
  import Measures from './Measures.svelte';
  import OperatingPoint from './OperatingPoint.svelte';
  import TraceLoads from './TraceLoads.svelte';

  let { run, arm, index }: { run: RunOverview<CollapseSpec>; arm: ArmReport; index: number } =
    $props();

  const level = $derived(route.number('level') ?? run.spec?.level ?? 0.5);
  const cell = $derived.by(() => {
    const [sc, dd] = [route.number('sc'), route.number('dd')];
    return sc && dd ? { sc, dd } : undefined;
  });
  const isSurface = $derived(arm.cells.length > 1 || run.spec?.search === 'adaptive');
</script>

<div class="split">
  <div class="stack">
    <section class="card stack">
      <div class="stack tight">
        <p class="row small muted"><DriverTag driver={arm.driver} />{arm.agent}</p>
        <h2 class="finding">{arm.finding}</h2>
        {#if arm.harness.suspect}
          <Notice fault>{arm.harness.finding}</Notice>
        {:else if arm.harness.failures > 0}
          <p class="small muted">{arm.harness.finding}</p>
        {/if}
      </div>
      {#if isSurface}
        <SurfaceFigure
          {...surfaceOf(run, arm, level)}
          selected={cell}
          linkTo={({ sc, dd }) => route.with({ sc, dd })}
        />
        <TableView
          title="Success by load"
          columns={['Load', 'Successes', '95% interval', 'Not scored']}
          rows={() =>
            arm.cells.map((one) => [
              `SC ${one.sc}, DD ${one.dd}`,
              `${one.successes} of ${one.n}`,
              interval(one),
              String(one.notScored),
            ])}
        />
        <div class="row apart small">
          <nav class="row" aria-label="Success rate of the line">
            Line at
            {#each arm.contours as contour (contour.level)}
              <a
                class="button compact"
                href={route.with({ level: contour.level })}
                aria-current={contour.level === level}
              >
                {percent(contour.level)}
              </a>
            {/each}
          </nav>
          <SaveFigure id={run.id} choice={{ arm: index, level }} />
        </div>
      {/if}
    </section>
    {#if run.spec && isSurface && arm.n > 0}<TraceLoads spec={run.spec} {arm} />{/if}
    {#key `${index} ${cell?.sc} ${cell?.dd}`}
      <EpisodeTable
        id={run.id}
        arm={index}
        driver={arm.driver}
        {cell}
        isRunning={run.status === 'running'}
      />
    {/key}
  </div>
  <div class="stack">
    {#if isSurface && arm.n > 0}
      <OperatingPoint {run} point={arm.operatingPoint} {index} />
      <BoundaryTable {arm} />
    {/if}
    <Measures {arm} />
  </div>
</div>
