<script lang="ts">
  import type {
    ReviewReport,
    ReviewSpec,
    ReviewSummary,
  } from '../../../../engine/studies/audit/schema/review';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Rate from '../../../parts/Rate.svelte';
  import { to } from '../../../router.svelte';
  import EpisodePages from '../../../screens/run/EpisodePages.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import { describeOutcome } from '../../../wording';

  let { run, report }: { run: RunOverview<ReviewSpec>; report: ReviewReport } = $props();

  const wrong = $derived(report.arms[0]?.wrong);
</script>

<section class="card stack tight">
  <Finding text={report.finding} arms={report.arms} />
  {#if wrong?.n}<p class="small">Called wrong: <Rate share={wrong} /></p>{/if}
  {#if run.review}
    <p class="small">
      <a href={to.audit(run.spec?.traces ?? run.review.traces)}>
        Open the audit of {run.review.title}
      </a>
    </p>
  {/if}
</section>
<EpisodePages id={run.id} filter={{}} size={25} empty="No write has been asked about.">
  {#snippet heading()}<h2>Writes</h2>{/snippet}
  {#snippet columns()}<th>Write</th><th>Verdict</th><th>Trace</th><th>Reason</th>{/snippet}
  {#snippet cells({ id, task, opinion, outcome }: ReviewSummary)}
    <th scope="row"><a href={to.episode(run.id, id)}>{task.tool}</a></th>
    <td>
      <span class={['tag', { fault: opinion?.verdict === 'wrong' }]}>
        {opinion?.verdict ?? describeOutcome(outcome)}
      </span>
    </td>
    <td>{task.name}</td>
    <td>{opinion?.reason}</td>
  {/snippet}
</EpisodePages>
<Methods {report} />
