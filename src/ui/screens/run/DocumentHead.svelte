<!-- @component The opening of a printed report: its title, the state of its run, and what it found. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { RunTotals } from '../../../engine/run/schema/report';
  import type { Run } from '../../../engine/studies/schema/run';
  import { dollars, STATUSES } from '../../wording';

  let { run, report, children }: { run: Run; report: RunTotals; children?: Snippet } = $props();

  const spend = $derived.by(() => {
    if (report.spentUsd !== null) return `spend ${dollars(report.spentUsd)}`;
    const { usd } = run.ledger.spent;
    return usd > 0 ? `spend at least ${dollars(usd)}` : 'no total for the spend';
  });
</script>

<header class="stack">
  <h1>{run.title}</h1>
  <p class="small muted">
    {STATUSES[run.status]} · {report.scored} scored, {report.notScored} not scored · {spend} · {run.id}
  </p>
  {@render children?.()}
</header>
