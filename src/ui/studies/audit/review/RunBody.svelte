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
  import { answerOf } from './answers';
  import SaveLessons from './SaveLessons.svelte';

  let { run, report }: { run: RunOverview<ReviewSpec>; report: ReviewReport } = $props();

  const isAboutWrites = $derived(report.about === 'writes');
  const noun = $derived(isAboutWrites ? 'Write' : 'Trace');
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
  {#if report.about === 'lessons'}<SaveLessons id={run.id} />{/if}
</section>
<EpisodePages
  id={run.id}
  filter={{}}
  size={25}
  empty="No {noun.toLowerCase()} has been asked about."
>
  {#snippet heading()}<h2>{noun}s</h2>{/snippet}
  {#snippet columns()}<th>{noun}</th><th>Verdict</th>{#if isAboutWrites}<th>Trace</th>{/if}<th>
      Reason
    </th>{/snippet}
  {#snippet cells(episode: ReviewSummary)}
    {const [{ id, task, outcome }, answer] = $derived([episode, answerOf(episode)])}
    <th scope="row"><a href={to.episode(run.id, id)}>{task.tool || task.name}</a></th>
    <td>
      <span class={['tag', { fault: answer?.isObjection }]}>
        {answer?.verdict ?? describeOutcome(outcome)}
      </span>
    </td>
    {#if isAboutWrites}<td>{task.name}</td>{/if}
    <td class="reason">{answer?.reason}</td>
  {/snippet}
</EpisodePages>
<Methods {report} />

<style>
  .reason {
    min-width: 20rem;
    white-space: normal;
  }
</style>
