<script lang="ts">
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import StatusTag from '../../../parts/StatusTag.svelte';
  import { to } from '../../../router.svelte';

  const RECENT = 8;
  const runs = live(async () =>
    (await lab.runs()).filter(({ spec }) => spec?.study === 'safety' && spec.goal),
  );
</script>

{#if runs.value?.length}
  <section class="card stack tight">
    <h2>Earlier goals</h2>
    {#each runs.value.slice(0, RECENT) as { id, title, status } (id)}
      <div class="row apart"><a href={to.agent(id)}>{title}</a><StatusTag {status} /></div>
    {/each}
  </section>
{/if}

<style>
  a {
    flex: 1;
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
