<script lang="ts">
  import type { MemoryReport } from '../../../../engine/studies/memory/schema/report';
  import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Tabs from '../../../parts/Tabs.svelte';
  import { route } from '../../../router.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import { focusOn, labelled } from '../arms';
  import Comparisons from '../tables/Comparisons.svelte';
  import CostTable from '../tables/CostTable.svelte';
  import ResultView from './ResultView.svelte';
  import ScenarioChoice from './ScenarioChoice.svelte';
  import ScoresView from './ScoresView.svelte';

  let { run, report }: { run: RunOverview<MemorySpec>; report: MemoryReport } = $props();

  const VIEWS = { result: 'Result', analysis: 'Analysis', scores: 'Scores' };
  const view = $derived(route.view(VIEWS));
  const arms = $derived(labelled(report.arms));
  const { arm, group } = $derived(focusOn(arms, route.number('arm')));
  const subject = $derived({ id: run.id, report, group });
</script>

<Tabs views={VIEWS} current={view} />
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
