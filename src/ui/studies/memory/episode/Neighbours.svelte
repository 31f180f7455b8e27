<script lang="ts">
  import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { live } from '../../../async.svelte';
  import { to } from '../../../router.svelte';
  import { sequenceOf } from '../queries';

  let { run, summary }: { run: RunOverview; summary: MemorySummary } = $props();

  const id = $derived(run.id);
  const { arm, sequence, testedIn } = $derived(summary);
  const episodes = live(
    () => sequenceOf(id, { arm, sequence, testedIn }),
    () => id,
  );
  const place = $derived(episodes.value?.findIndex((other) => other.id === summary.id) ?? 0);
  const [before, after] = $derived([-1, 1].map((offset) => episodes.value?.[place + offset]));
</script>

<nav class="row apart small" aria-label="This sequence">
  <span><span class="muted">Arm:</span> {run.arms[arm]?.name}</span>
  <div class="row">
    {#if before}
      <a class="button compact" href={to.episode(id, before.id)}>‹ Previous episode</a>
    {/if}
    {#if after}<a class="button compact" href={to.episode(id, after.id)}>Next episode ›</a>{/if}
  </div>
</nav>

<style>
  nav {
    min-height: 1.625rem;
  }
</style>
