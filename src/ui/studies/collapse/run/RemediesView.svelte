<script lang="ts">
  import { live } from '../../../async.svelte';
  import ChartFigure from '../../../charts/ChartFigure.svelte';
  import Choices from '../../../parts/Choices.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { route, to } from '../../../router.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import RemedyEffects from '../analysis/RemedyEffects.svelte';
  import { densitiesOf, remediesFigure } from '../figures/remedies';
  import { collapseReport } from '../queries';

  let { id }: { id: string } = $props();

  const report = live(
    () => collapseReport(id),
    () => id,
  );
  const densities = $derived(densitiesOf(report.value?.arms ?? []));
  const dd = $derived(route.number('dd') ?? densities.at(-1));
</script>

<Problem error={report.error} />
{#if report.value}
  <section class="card stack">
    <Finding text={report.value.recommendation} arms={report.value.arms} />
    <ChartFigure {...remediesFigure(id, report.value.arms, dd)} />
    <div class="row apart">
      <Choices
        label="Conditions at once"
        lead="Conditions at once"
        options={densities}
        current={dd}
        hrefOf={(other) => route.with({ view: 'remedies', dd: other })}
      />
      <SaveFigure choice={{ figure: 'remedies', dd }} />
    </div>
  </section>
  {#if report.value.remedies.length === 0}
    <Notice>
      A remedy is measured against the same agent without it, and this run has no such arm.
    </Notice>
  {/if}
  <RemedyEffects report={report.value} linkTo={(arm) => to.run(id, { view: 'result', arm })} />
{:else if !report.error}
  <p class="muted" role="status">Analysing…</p>
{/if}
