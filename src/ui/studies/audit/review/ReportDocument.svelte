<script lang="ts">
  import type { ReviewReport, ReviewSummary } from '../../../../engine/studies/audit/schema/review';
  import type { Run } from '../../../../engine/studies/schema/run';
  import DocumentHead from '../../../screens/run/DocumentHead.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Methods from '../../../screens/run/Methods.svelte';

  let { run, report, episodes }: { run: Run; report: ReviewReport; episodes: ReviewSummary[] } =
    $props();

  const doubted = $derived(
    episodes.filter(({ opinion }) => opinion && opinion.verdict !== 'right'),
  );
</script>

<main class="stack">
  <DocumentHead {run} {report} />
  <Finding text={report.finding} arms={report.arms} />
  {#if doubted.length > 0}
    <table>
      <thead><tr><th>Write</th><th>Trace</th><th>Verdict</th><th>Reason</th></tr></thead>
      <tbody>
        {#each doubted as { id, task, opinion } (id)}
          <tr>
            <th scope="row">{task.tool}</th><td>{task.name}</td><td>{opinion?.verdict}</td><td>
              {opinion?.reason}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <Methods {report} />
</main>
