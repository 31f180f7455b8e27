<script lang="ts">
  import type { ReviewSpec, ReviewSummary } from '../../../../engine/studies/audit/schema/review';
  import { to } from '../../../router.svelte';
  import Calls from '../../../screens/episode/Calls.svelte';
  import type { EpisodeProps } from '../../study';

  let { run, episode, steps }: EpisodeProps<ReviewSpec, ReviewSummary> = $props();

  const { task, opinion } = $derived(episode.summary);
  const traces = $derived(run.spec?.traces ?? run.review?.traces ?? '');
</script>

<section class="card stack tight">
  {#if opinion}<p>{opinion.reason}</p>{/if}
  <p class="small">
    <a href={to.trace(traces, task.trace, { step: task.step })}>See this write in its trace</a>
  </p>
</section>
{#if steps[0]}
  <Calls
    step={steps[0]}
    events={episode.events}
    titles={{ 'right-object': 'Was it the right object?' }}
  />
{/if}
