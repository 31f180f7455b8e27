<!-- @component The title of a printed report, and the state of its run. -->
<script lang="ts">
  import type { RunTotals } from '../../../engine/run/schema/report';
  import type { Run } from '../../../engine/studies/schema/run';
  import { dollars, STATUSES } from '../../wording';

  let { run, report }: { run: Run; report: RunTotals } = $props();
</script>

<h1>{run.title}</h1>
<p class="small muted">
  {STATUSES[run.status]} · {report.scored} scored, {report.notScored} not scored · spend
  {dollars(report.spentUsd)} · {run.id}
</p>
