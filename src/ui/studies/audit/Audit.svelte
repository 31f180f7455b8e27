<script lang="ts">
  import StoredRules from './rules/StoredRules.svelte';
  import TraceEpisode from './TraceEpisode.svelte';
  import TraceSet from './TraceSet.svelte';
  import TraceSets from './TraceSets.svelte';

  let { path }: { path: string } = $props();
  const [, id, , trace] = $derived(path.split('/'));
</script>

{#if id && trace}
  <TraceEpisode {id} number={Number(trace)} />
{:else if id?.startsWith('rules-')}
  <StoredRules {id} />
{:else if id}
  <TraceSet {id} />
{:else}
  <TraceSets />
{/if}
