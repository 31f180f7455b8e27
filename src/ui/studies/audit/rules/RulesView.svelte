<script lang="ts">
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import RulesEditor from './RulesEditor.svelte';

  let { id, title }: { id: string; title: string } = $props();

  const loaded = live(
    () => Promise.all([lab.rulesOfSet(id), lab.toolFields(id)]),
    () => id,
  );
</script>

{#if loaded.value}
  {const [inUse, tools] = $derived(loaded.value)}
  {#if tools.length > 0}
    <RulesEditor {id} {title} {inUse} {tools} />
  {:else}
    <Notice>These traces call no tools, so there is nothing for a rule to stop.</Notice>
  {/if}
{:else if loaded.error}
  <Problem error={loaded.error} />
{:else}
  <p class="muted" role="status">Finding the fields in these traces…</p>
{/if}
