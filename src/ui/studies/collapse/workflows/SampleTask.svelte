<!-- @component Follows the editor: a task made from the workflow as it stands, or what is wrong with it. -->
<script lang="ts">
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import { withFormLabels } from '../../../field-names';
  import NumberInput from '../../../forms/NumberInput.svelte';

  let { input, worded }: { input(): unknown; worded(message: string): string } = $props();

  let [sc, dd] = $state([10, 2]);
  const isAboutLoad = (message: string): boolean => /^(sc|dd):/.test(message);
  const sample = live(async () => lab.sampleTask(input(), { sc, dd }));
</script>

<section class="card stack">
  <h2>A task made from it</h2>
  <div class="pair">
    <NumberInput label="Things to track" hint="SC: records." bind:value={sc} />
    <NumberInput label="Conditions at once" hint="DD: ids to find." bind:value={dd} />
  </div>
  {#if sample.error}
    <p class="small fault" role="status">
      {isAboutLoad(sample.error) ? withFormLabels(sample.error) : worded(sample.error)}
    </p>
  {:else if sample.value?.turns.length}
    <p class="small lines muted">{sample.value.facts}</p>
    {#each sample.value.turns as { said, plan } (said)}
      <h3>The user</h3>
      <div class="stack tight">
        {#each said.split('\n') as line, place (place)}<p class="small lines">{line}</p>{/each}
      </div>
      <h3>A right answer</h3>
      <p class="small lines"><code>{plan.join('\n')}</code></p>
    {/each}
  {:else if sample.value}
    <h3>What the agent is told</h3>
    <p class="small lines">{sample.value.facts}</p>
    <h3>A winning plan</h3>
    <p class="small lines"><code>{sample.value.plan.join('\n')}</code></p>
  {/if}
</section>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.75rem;
  }

  .lines {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
