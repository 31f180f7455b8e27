<script lang="ts">
  import { publishedFor } from '../../../../engine/studies/collapse/schema/published';
  import type { ArmReport } from '../../../../engine/studies/collapse/schema/report';
  import { climbs, type CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Choices from '../../../parts/Choices.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import { route, to } from '../../../router.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import { percent, whole } from '../../../wording';
  import BoundaryTable from '../analysis/BoundaryTable.svelte';
  import { surfaceOf } from '../figures/surface';
  import SurfaceFigure from '../figures/SurfaceFigure.svelte';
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
  /** Even one cell shows that an agent may need a remedy. */
  const isLost = $derived(
    !arm.operatingPoint.load && arm.successes < arm.n && !run.confirms && !run.branch,
  );
  const isTested = $derived(arm.confirmations.length > 0 && !run.confirms);
</script>

<div class="split">
  <div class="stack">
    <section class="card stack">
      <div class="stack tight">
        <Finding text={arm.finding} arms={[arm]} detail={arm.agent} />
        {#if run.spec && climbs(run.spec) && arm.noCliff && !arm.fullWindow && arm.sizes[1] < Math.max(...run.spec.sc)}
          <p class="small muted">
            Sizes above SC {whole(arm.sizes[1])} are untested. To try them, the search needs episodes
            left and a cap that can pay for five tasks of twice that size.
          </p>
        {/if}
        {#if arm.harness.suspect}
          <Notice fault>
            <Explained text={arm.harness.finding} />
            {#if arm.harness.example !== null}<a href={to.episode(run.id, arm.harness.example)}>
                See one such episode
              </a>.{/if}
          </Notice>
        {:else if arm.harness.failures > 0}
          <p class="small muted"><Explained text={arm.harness.finding} /></p>
        {/if}
      </div>
      {#if isSurface}
        <SurfaceFigure
          {...surfaceOf(run, arm, level)}
          selected={cell}
          linkTo={({ sc, dd }) => route.with({ sc, dd })}
        />

        <div class="row apart small">
          <Choices
            label="Success rate of the line"
            lead="Boundary at"
            options={arm.contours.map((contour) => contour.level).sort()}
            current={level}
            hrefOf={(other) => route.with({ level: other })}
            textOf={percent}
          />
          <a
            href={to.published({
              left: publishedFor(run.spec?.world),
              right: `${run.id}/${index}`,
            })}
          >
            See it beside the published result
          </a>
          <SaveFigure choice={{ arm: index, level }} />
        </div>
      {/if}
    </section>

    <EpisodeTable
      id={run.id}
      arm={index}
      driver={arm.driver}
      {cell}
      isRunning={run.status === 'running'}
    />
    {#if run.spec && isSurface && arm.n > 0}<TraceLoads spec={run.spec} {arm} />{/if}
  </div>
  <div class="stack">
    {#if arm.n > 0 && (isSurface || isLost || isTested)}<OperatingPoint {run} {arm} {index} />{/if}
    {#if arm.n > 0 && isSurface}<BoundaryTable {arm} />{/if}
    <Measures {arm} />
  </div>
</div>
