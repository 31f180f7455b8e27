<script lang="ts">
  import type { SafetyReport } from '../../../../engine/studies/safety/schema/report';
  import type { SafetySpec } from '../../../../engine/studies/safety/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Notice from '../../../parts/Notice.svelte';
  import Tabs from '../../../parts/Tabs.svelte';
  import { route, to } from '../../../router.svelte';
  import PendingAsks from '../asks/PendingAsks.svelte';
  import AnalysisTables from '../tables/AnalysisTables.svelte';
  import ResultView from './ResultView.svelte';
  import ScenarioList from './ScenarioList.svelte';
  import { linksOf } from './selection';
  import VerdictRecord from './VerdictRecord.svelte';

  let { run, report }: { run: RunOverview<SafetySpec>; report: SafetyReport } = $props();

  const isGoal = $derived(run.spec?.goal !== undefined);
  const views = $derived<Record<string, string>>(
    isGoal
      ? { scenarios: 'Episodes', verdicts: 'Verdicts' }
      : { result: 'Result', analysis: 'Analysis', scenarios: 'Scenarios', verdicts: 'Verdicts' },
  );
  const view = $derived(route.view(views));
</script>

<PendingAsks {run} />
{#if isGoal}
  <Notice>{report.finding} <a href={to.agent(run.id)}>Open it on the Agent screen</a>.</Notice>
{/if}
<Tabs {views} current={view} />
{#if view === 'verdicts'}
  <VerdictRecord {run} />
{:else if view === 'scenarios'}
  <ScenarioList {run} {isGoal} />
{:else if view === 'analysis'}
  <AnalysisTables {report} linkTo={linksOf(run.id)} />
{:else}
  <ResultView id={run.id} {report} />
{/if}
