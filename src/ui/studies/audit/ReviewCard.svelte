<!-- @component How one model's review stands, and the way to its run. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import type { ModelReview } from '../../../engine/studies/audit/schema/report';
  import type { ReviewReport } from '../../../engine/studies/audit/schema/review';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import RunCard from './RunCard.svelte';

  let { review }: { review: ModelReview } = $props();

  const id = $derived(review.run);
  const left = $derived(review.planned - review.wrong.n);

  const loaded = live(
    () => Promise.all([lab.run(id), lab.overview(id) as Promise<ReviewReport>]),
    () => id,
  );
</script>

{#if loaded.value}
  {const [run, report] = $derived(loaded.value)}
  <RunCard
    {run}
    {report}
    title="Review by {run.arms[0]?.name}"
    unanswered="No opinion came for {counted(report.notScored, 'write')}."
  >
    {#snippet finding()}
      {report.finding}
      {#if run.status === 'done' && left > 0}Ask it again for the {counted(left, 'write')} still left.{/if}
    {/snippet}
  </RunCard>
{/if}
