<!-- @component How one model's review stands, and the way to its run. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import type { ModelReview } from '../../../engine/studies/audit/schema/report';
  import type { ReviewReport } from '../../../engine/studies/audit/schema/review';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import StatusTag from '../../parts/StatusTag.svelte';
  import { to } from '../../router.svelte';
  import Progress from '../../screens/run/Progress.svelte';

  let { review }: { review: ModelReview } = $props();

  const id = $derived(review.run);
  const left = $derived(review.planned - review.wrong.n);

  const loaded = live(
    () => Promise.all([lab.run(id), lab.overview(id) as Promise<ReviewReport>]),
    () => id,
  );
  const stopping = new Attempt();
</script>

{#if loaded.value}
  {const [run, report] = $derived(loaded.value)}
  <section class="card stack" aria-label="Review by {run.arms[0]?.name}">
    <div class="row apart">
      <div class="row">
        <h2><a href={to.run(id)}>Review by {run.arms[0]?.name}</a></h2>
        <StatusTag status={run.status} />
      </div>
      {#if run.status === 'running'}
        <button onclick={() => stopping.run(() => lab.pause(id))}>Stop</button>
      {:else if run.status === 'pausing'}
        <button onclick={() => stopping.run(() => lab.cancel(id))}>Drop the calls in flight</button>
      {/if}
    </div>
    <p aria-live="polite">
      {report.finding}
      {#if run.status === 'done' && left > 0}Ask it again for the {counted(left, 'write')} still left.{/if}
    </p>
    <Progress {run} {report} />
    {#if run.status === 'pausing'}
      <Notice>Waiting for the calls in flight, so that their replies are saved.</Notice>
    {:else if run.halt}
      <Notice fault={!['user', 'cancelled'].includes(run.halt.cause)}>{run.halt.message}</Notice>
    {:else if run.status === 'done' && report.commonestFault}
      <Notice fault>
        No opinion came for {counted(report.notScored, 'write')}. {report.commonestFault}
      </Notice>
    {/if}
    <Problem error={stopping.error} />
  </section>
{/if}
