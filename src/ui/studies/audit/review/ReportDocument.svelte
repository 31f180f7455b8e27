<script lang="ts">
  import type { ReviewReport, ReviewSummary } from '../../../../engine/studies/audit/schema/review';
  import type { Run } from '../../../../engine/studies/schema/run';
  import DocumentHead from '../../../screens/run/DocumentHead.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import { answerOf } from './answers';

  let { run, report, episodes }: { run: Run; report: ReviewReport; episodes: ReviewSummary[] } =
    $props();

  const answers = $derived(
    episodes.flatMap((episode) => {
      const answer = answerOf(episode);
      return answer && answer.verdict !== 'right' ? { ...episode, ...answer } : [];
    }),
  );
</script>

<main class="stack">
  <DocumentHead {run} {report} />
  <Finding text={report.finding} arms={report.arms} />
  {#if answers.length > 0}
    <table>
      <thead><tr><th>Trace</th><th>Verdict</th><th>Reason</th></tr></thead>
      <tbody>
        {#each answers as { id, task, verdict, reason } (id)}
          <tr>
            <th scope="row">{task.name} <code>{task.tool}</code></th><td>{verdict}</td><td>
              {reason}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <Methods {report} />
</main>
