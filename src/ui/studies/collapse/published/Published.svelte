<script lang="ts">
  import { PUBLISHED, PUBLISHED_IDS } from '../../../../engine/studies/collapse/schema/published';
  import { live } from '../../../async.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';
  import { collapseRuns } from '../queries';
  import SurfaceChoice from '../run/SurfaceChoice.svelte';
  import Cautions from './Cautions.svelte';
  import Introduction from './Introduction.svelte';

  const runs = live(collapseRuns);
</script>

<svelte:head><title>The published result · Faultline</title></svelte:head>

<Introduction />
<Problem error={runs.error} />
<div class="halves">
  <SurfaceChoice side="left" runs={runs.value} fallback="phase1" />
  <SurfaceChoice side="right" runs={runs.value} fallback="phase3" />
</div>
<div class="halves">
  <Cautions />
  <section class="card stack tight">
    <h2>Measure your own model</h2>
    <p class="small muted">
      These set up the same grids, and show the cost before anything starts. Any collapse run of
      yours can then be chosen above.
    </p>
    <div class="row">
      {#each PUBLISHED_IDS as id (id)}
        <a class="button" href={to.setup({ preset: `published-${id}` })}>{PUBLISHED[id].title}</a>
      {/each}
    </div>
  </section>
</div>
