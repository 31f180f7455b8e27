<script lang="ts">
  import type { MemoryReport } from '../../../../engine/studies/memory/schema/report';
  import { SCIENCES } from '../../../../engine/studies/memory/schema/science';
  import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Choices from '../../../parts/Choices.svelte';
  import Tabs from '../../../parts/Tabs.svelte';
  import { route } from '../../../router.svelte';
  import Caveats from '../../../screens/run/Caveats.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import { focusOn, labelled, reportIn, testedIn } from '../arms';
  import Comparisons from '../tables/Comparisons.svelte';
  import CostTable from '../tables/CostTable.svelte';
  import WorldTable from '../tables/WorldTable.svelte';
  import ResultView from './ResultView.svelte';
  import ScenarioChoice from './ScenarioChoice.svelte';
  import ScoresView from './ScoresView.svelte';

  let { run, report: whole }: { run: RunOverview<MemorySpec>; report: MemoryReport } = $props();

  const VIEWS = { result: 'Result', analysis: 'Analysis', scores: 'Scores' };
  const view = $derived(route.view(VIEWS));
  const report = $derived(reportIn(whole, route.text('world')));
  const arms = $derived(labelled(report.arms));
  const { arm, group } = $derived(focusOn(arms, route.number('arm')));
  const subject = $derived({ id: run.id, report, group });
</script>

<Tabs views={VIEWS} current={view} />
{#if testedIn(whole) && view === 'result'}
  <section class="card stack">
    <Finding text={whole.finding} arms={whole.arms} />
    {#if run.spec?.scores !== 'drawn'}<WorldTable report={whole} />{/if}
    <Caveats report={whole} />
  </section>
{/if}
{#if whole.worlds.length > 1}
  <Choices
    label="Worlds"
    lead="In detail"
    options={whole.worlds}
    current={report.world}
    hrefOf={(world) => route.with({ world, position: undefined })}
    textOf={(world) => SCIENCES[world].title}
  />
{/if}
{#if view === 'scores'}
  <ScenarioChoice {arms} {arm} />
  <ScoresView {subject} {arm} />
{:else if view === 'analysis'}
  <ScenarioChoice {arms} {arm} />
  <Comparisons {report} arms={group} />
  <CostTable arms={group} />
  <Methods {report} />
{:else}
  <ResultView {subject} {arms} {arm} isRunning={run.status === 'running'} />
{/if}
