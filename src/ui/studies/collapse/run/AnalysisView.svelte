<script lang="ts">
  import { live } from '../../../async.svelte';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import ArmAnalysis from '../analysis/ArmAnalysis.svelte';
  import { collapseReport } from '../queries';

  let { id, index }: { id: string; index: number } = $props();
  const report = live(
    () => collapseReport(id),
    () => id,
  );
  const arm = $derived(report.value?.arms[index]);
</script>

<Problem error={report.error} />
{#if report.value && arm}
  <p class="row small muted"><DriverTag driver={arm.driver} />{arm.agent}</p>
  <ArmAnalysis {arm} />
  <Methods report={report.value} />
{:else if !report.error}
  <p class="muted" role="status">Analysing…</p>
{/if}
