<!-- @component Installs the offline copy, and offers a new version only while no tab has a run going. -->
<script lang="ts">
  import { registerSW } from 'virtual:pwa-register';
  import { isActive } from '../../engine/run/schema/status';
  import { lab } from '../../workers/client';
  import { live } from '../async.svelte';

  let isWaiting = $state(false);
  const update = registerSW({ onNeedRefresh: () => (isWaiting = true) });
  const runs = live(async () => (isWaiting ? lab.runs() : undefined));
</script>

{#if runs.value}
  <p class="small" role="status">
    A new version of Faultline is ready.
    {#if runs.value.some((run) => isActive(run) || run.halt?.cause === 'disk-full')}
      It will wait until no run is going.
    {:else}
      <button class="link" onclick={() => update()}>Reload to update</button>
    {/if}
  </p>
{/if}

<style>
  p {
    padding: 0.5rem 1rem;
    background: var(--accent-wash);
    text-align: center;
  }
</style>
