<script lang="ts">
  import type { ReviewSpec, ReviewSummary } from '../../../../engine/studies/audit/schema/review';
  import { to } from '../../../router.svelte';
  import Calls from '../../../screens/episode/Calls.svelte';
  import type { EpisodeProps } from '../../study';
  import { answerOf } from './answers';

  let { run, episode, steps }: EpisodeProps<ReviewSpec, ReviewSummary> = $props();

  const { task } = $derived(episode.summary);
  const answer = $derived(answerOf(episode.summary));
  const traces = $derived(run.spec?.traces ?? run.review?.traces ?? '');
</script>

<section class="card stack tight">
  {#if answer}<p>{answer.reason}</p>{/if}
  <p class="small">
    <a href={to.trace(traces, task.trace, answer?.place ?? { step: task.step })}>
      {task.tool ? 'See this write in its trace' : 'Open the trace'}
    </a>
  </p>
</section>
{#if steps[0]}
  <Calls
    step={steps[0]}
    events={episode.events}
    titles={{
      'right-object': 'Was it the right object?',
      diagnose: 'Where did it go wrong?',
      reflect: 'Reflect',
      curate: 'Curate',
    }}
  />
{/if}
