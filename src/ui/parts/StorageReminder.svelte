<script lang="ts">
  import { lab } from '../../workers/client';
  import { Attempt, live } from '../async.svelte';
  import Problem from './Problem.svelte';

  let { label, save }: { label: string; save: () => Promise<void> } = $props();
  const persisted = live(lab.isPersistent);
  const saving = new Attempt();
</script>

{#if persisted.value === false}
  <p class="small muted">
    This browser has not granted persistent storage, so it may clear your runs when space is short.
    <button class="link" disabled={saving.busy} onclick={() => saving.run(save)}>{label}</button> to keep
    a copy.
  </p>
  <Problem error={saving.error} />
{/if}
