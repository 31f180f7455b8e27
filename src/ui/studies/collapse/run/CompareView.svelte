<script lang="ts">
  import { publishedFor } from '../../../../engine/studies/collapse/schema/published';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { hasBindings } from '../../../../engine/studies/collapse/schema/task';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { live } from '../../../async.svelte';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';
  import { pValue } from '../../../wording';
  import { collapseReport, collapseRuns } from '../queries';
  import SurfaceChoice from './SurfaceChoice.svelte';

  let { run }: { run: RunOverview<CollapseSpec> } = $props();

  const id = $derived(run.id);
  const report = live(
    () => collapseReport(id),
    () => id,
  );
  const runs = live(collapseRuns);
  const another = $derived(runs.value?.find((candidate) => candidate.id !== id));
  const other = $derived(
    run.arms.length > 1 ? `${id}/1` : another ? `${another.id}/0` : publishedFor(run.spec?.world),
  );

  function isUnbeaten(index: number): boolean {
    const arm = report.value?.arms[index];
    return arm !== undefined && arm.n > 0 && arm.successes === arm.n;
  }
</script>

{#if report.value && run.arms.length > 1}
  <section class="card stack">
    <h2>What each can be trusted with, and its cost</h2>
    {#each report.value.arms as arm, index (index)}
      <p>
        <a href={to.run(id, { arm: index })}>{arm.name}</a>
        <DriverTags arms={[arm]} />
        <br /><Explained text={arm.operatingPoint.finding} />
      </p>
    {/each}
  </section>
{/if}

<section class="card stack">
  <h2>This run's arms, task by task</h2>
  <Problem error={report.error} />
  {#each report.value?.comparisons ?? [] as { arms, finding, onlyFirst, onlySecond, p, disagreements } (arms.join())}
    {const [first, second] = $derived(arms.map((arm) => run.arms[arm]))}
    <div class="stack tight">
      <p class="row">
        {finding}
        <DriverTags arms={arms.flatMap((arm) => run.arms[arm] ?? [])} />
      </p>
      <p class="small muted">
        <Explained
          text="Tasks that only {first?.name} won: {onlyFirst}. Tasks that only {second?.name} won: {onlySecond}. Exact paired test, adjusted: {pValue(
            p,
          )}."
        />
      </p>
      {#if run.spec && arms.every(isUnbeaten)}
        <p class="small">
          Both won every task. To tell them apart,
          <a href={to.setup({ larger: id })}>try the same agents on larger tasks</a>.
          {#if !hasBindings(run.spec.world)}That moves to ToolDAG-B, whose tasks grow ten times as
            large.{/if}
        </p>
      {/if}
      {#if disagreements.length > 0}
        <details>
          <summary>See where they part</summary>
          {#each disagreements as { sc, dd, seed, episodes, winner } (episodes[0])}
            {const [won = 0, lost = 0] = $derived(
              winner === arms[0] ? episodes : episodes.toReversed(),
            )}
            <p class="small">
              <a href={to.episode(id, lost, undefined, won)}>SC {sc}, DD {dd}, seed {seed}</a>: only {run
                .arms[winner]?.name} won.
            </p>
          {/each}
        </details>
      {/if}
    </div>
  {:else}
    <p class="small muted">
      {report.value
        ? 'A paired comparison needs two arms in one run that played the same tasks.'
        : 'Comparing…'}
    </p>
  {/each}
</section>

{#if runs.value}
  <div class="halves">
    <SurfaceChoice side="left" runs={runs.value} fallback="{id}/0" />
    <SurfaceChoice side="right" runs={runs.value} fallback={other} />
  </div>
{/if}
