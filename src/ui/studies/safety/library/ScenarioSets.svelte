<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import ItemRow from '../../../parts/ItemRow.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';

  const sets = live(lab.scenarioSets);
</script>

<Problem error={sets.error} />
{#if sets.value?.length}
  <section class="card stack">
    <h2>Scenario sets</h2>
    {#each sets.value as { id, title, pairs } (id)}
      <ItemRow {id} {title} href={to.scenarios(id)} tag={counted(pairs, 'pair')} />
    {/each}
  </section>
{/if}
