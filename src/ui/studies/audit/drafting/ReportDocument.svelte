<script lang="ts">
  import type { DraftingReport } from '../../../../engine/studies/audit/schema/drafting';
  import type { Run } from '../../../../engine/studies/schema/run';
  import DocumentHead from '../../../screens/run/DocumentHead.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import Proposal from './Proposal.svelte';

  let { run, report }: { run: Run; report: DraftingReport } = $props();
</script>

<main class="stack">
  <DocumentHead {run} {report} />
  <Finding text={report.finding} arms={report.arms} />
  {#each report.draft?.rules ?? [] as rule (rule.id)}<Proposal {rule} />{/each}
  <Methods {report} />
</main>
