<!-- @component How a model's diagnosis or lessons stand, and the way to what it has written. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import type { ReviewReport } from '../../../engine/studies/audit/schema/review';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import { to } from '../../router.svelte';
  import SaveLessons from './review/SaveLessons.svelte';
  import RunCard from './RunCard.svelte';

  let { id }: { id: string } = $props();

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
    title={run.title}
    unanswered="No answer came for {counted(report.notScored, 'trace')}."
  >
    {#snippet finding()}{report.finding}{/snippet}
    {#if report.about === 'lessons'}
      <SaveLessons {id} />
    {:else if report.scored > 0}
      <p class="small">
        <a href={to.run(id)}>Read its answers</a>. Each also stands beside its trace.
      </p>
    {/if}
  </RunCard>
{/if}
