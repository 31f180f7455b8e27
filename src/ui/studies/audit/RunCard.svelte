<!-- @component How a model's work on a set of traces stands, and the way to its run. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Overview } from '../../../engine/studies/schema/report';
  import type { RunOverview } from '../../../engine/studies/schema/run';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import StatusTag from '../../parts/StatusTag.svelte';
  import { to } from '../../router.svelte';
  import Progress from '../../screens/run/Progress.svelte';

  interface Props {
    run: RunOverview;
    report: Overview;
    title: string;
    finding: Snippet;
    /** Goes before the commonest fault. */
    unanswered: string;
    children?: Snippet;
  }
  let { run, report, title, finding, unanswered, children }: Props = $props();

  const id = $derived(run.id);
  const stopping = new Attempt();
</script>

<section class="card stack" aria-label={title}>
  <div class="row apart">
    <div class="row">
      <h2><a href={to.run(id)}>{title}</a></h2>
      <StatusTag status={run.status} />
    </div>
    {#if run.status === 'running'}
      <button onclick={() => stopping.run(() => lab.pause(id))}>Stop</button>
    {:else if run.status === 'pausing'}
      <button onclick={() => stopping.run(() => lab.cancel(id))}>Drop the calls in flight</button>
    {/if}
  </div>
  <p aria-live="polite">{@render finding()}</p>
  <Progress {run} {report} />
  {#if run.status === 'pausing'}
    <Notice>Waiting for the calls in flight, so that their replies are saved.</Notice>
  {:else if run.halt}
    <Notice fault={!['user', 'cancelled'].includes(run.halt.cause)}>{run.halt.message}</Notice>
  {:else if run.status === 'done' && report.commonestFault}
    <Notice fault>{unanswered} {report.commonestFault}</Notice>
  {/if}
  <Problem error={stopping.error} />
  {@render children?.()}
</section>
