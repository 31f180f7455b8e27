<script lang="ts">
  import type {
    DraftingReport,
    DraftingSpec,
  } from '../../../../engine/studies/audit/schema/drafting';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { to } from '../../../router.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import Proposal from './Proposal.svelte';

  let { run, report }: { run: RunOverview<DraftingSpec>; report: DraftingReport } = $props();
</script>

<section class="card stack">
  <Finding text={report.finding} arms={report.arms} />
  <p class="row small">
    {#if run.spec}
      <a href={to.audit(run.spec.traces, { view: 'rules' })}>
        Try and accept rules beside the traces
      </a>
    {/if}
    {#if report.scored + report.notScored > 0}
      <a href={to.episode(run.id, 0)}>Prompts and replies</a>
    {/if}
  </p>
  {#each report.draft?.rules ?? [] as rule (rule.id)}<Proposal {rule} />{/each}
</section>
<Methods {report} />
