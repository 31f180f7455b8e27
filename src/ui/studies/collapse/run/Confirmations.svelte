<!-- @component Every test of an arm's operating points, so that a failed one cannot be passed over. -->
<script lang="ts">
  import type { Confirmation } from '../../../../engine/studies/collapse/schema/report';
  import { live } from '../../../async.svelte';
  import { to } from '../../../router.svelte';
  import { collapseRuns } from '../queries';

  let { confirmations }: { confirmations: Confirmation[] } = $props();

  const runs = live(collapseRuns);
</script>

{#each confirmations as { run, finding }, index (index)}
  <p class="small">
    {finding}
    {#if runs.value?.some(({ id }) => id === run)}
      <a href={to.run(run)}>See its episodes</a>
    {:else if runs.value}
      <span class="muted">Its episodes are not in this browser.</span>
    {/if}
  </p>
{/each}
