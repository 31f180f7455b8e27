<!-- @component Scores in each world and over all, with the published ones below, or each arm's effect after a move. -->
<script lang="ts">
  import type { MemoryReport } from '../../../../engine/studies/memory/schema/report';
  import { SCIENCES } from '../../../../engine/studies/memory/schema/science';
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { labelled } from '../arms';
  import { decimal } from '../wording';
  import ArmName from './ArmName.svelte';
  import Mean from './Mean.svelte';

  let { report }: { report: MemoryReport } = $props();
  const { worlds, transfer, published, comparisons } = $derived(report);
  const arms = $derived(labelled(report.arms));
  const hasOverall = $derived(worlds.length > 1);
</script>

{#snippet part(title: string)}
  <tr><th class="part small muted" scope="rowgroup" colspan={worlds.length + 2}>{title}</th></tr>
{/snippet}

<Scrolls label="Scores by world">
  <table>
    <thead>
      <tr>
        <th><Explained text="Arm" /></th>
        {#each worlds as world (world)}<th class="number">{SCIENCES[world].title}</th>{/each}
        {#if hasOverall}<th class="number">Overall</th>{/if}
      </tr>
    </thead>
    <tbody>
      {@render part('Mean score, with its 95% interval')}
      {#each arms as arm (arm.index)}
        <tr>
          <ArmName arm={{ ...arm, label: arm.name }} />
          {#each worlds as world (world)}
            <td class="number"><Mean average={arm.byWorld[world]?.score} /></td>
          {/each}
          {#if hasOverall}<td class="number"><Mean average={arm.score} /></td>{/if}
        </tr>
      {/each}
    </tbody>
    {#if transfer && comparisons.length > 0}
      <tbody>
        {@render part(`Gain over "${arms[0]?.name}", on the same episodes`)}
        {#each comparisons as { arm, score, byWorld } (arm)}
          <tr>
            <th scope="row">{arms[arm]?.name}</th>
            {#each worlds as world (world)}
              <td class="number"><Mean average={byWorld[world]?.score} digits={3} /></td>
            {/each}
            {#if hasOverall}<td class="number"><Mean average={score} digits={3} /></td>{/if}
          </tr>
        {/each}
      </tbody>
    {/if}
    {#if published}
      <tbody>
        {@render part('As published, and differently scored')}
        {#each published.rows as { agent, episodes, byWorld, overall } (agent)}
          <tr>
            <th scope="row">{agent} <span class="small muted">{episodes} episodes</span></th>
            {#each worlds as world (world)}<td class="number">{decimal(byWorld[world])}</td>{/each}
            <td class="number">{decimal(overall)}</td>
          </tr>
        {/each}
      </tbody>
    {/if}
  </table>
</Scrolls>
{#if published}<p class="small muted">{published.note}</p>{/if}

<style>
  .part {
    padding-top: 0.75rem;
  }
</style>
