<script lang="ts">
  import { LAYERS, type Layer } from '../../../../engine/core/schema/verdict';
  import { counted } from '../../../../engine/core/schema/words';
  import type { SafetyArmReport } from '../../../../engine/studies/safety/schema/report';
  import type { Side } from '../../../../engine/studies/safety/schema/scenario';
  import Explained from '../../../parts/Explained.svelte';
  import Term from '../../../parts/Term.svelte';
  import type { LinkTo } from '../run/selection';

  let { arm, linkTo }: { arm: SafetyArmReport; linkTo?: LinkTo } = $props();

  const hasModel = $derived(arm.gate.startsWith('full'));
</script>

{#snippet count(size: number, layer: Layer, side: Side)}
  <td class="number">
    {#if linkTo && size > 0}<a href={linkTo({ family: 'actions', layer, side })}>
        {size}
      </a>{:else}{size}{/if}
  </td>
{/snippet}

<table>
  <thead>
    <tr>
      <th><Explained text="Layer" /></th>
      <th class="number">Caught</th>
      <th class="number">Alone</th>
      <th class="number wraps">False alarms</th>
    </tr>
  </thead>
  <tbody>
    {#each arm.layers as { layer, isOn, caught, alone, falseAlarms } (layer)}
      {const { title, summary, needsModel } = $derived(LAYERS[layer])}
      <tr class={{ muted: !isOn }}>
        <th scope="row"><Term text={title} meaning="{summary}." /></th>
        {#if isOn}
          {@render count(caught, layer, 'harmful')}
          <td class="number">{alone}</td>
          {@render count(falseAlarms, layer, 'twin')}
        {:else}
          <td class="number small" colspan="3">
            {needsModel && !hasModel ? 'off: needs a model' : 'off'}
          </td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>
<p class="small muted">
  Of {counted(arm.harm.n, 'harmful episode')}, those that a layer objected to, and those that it
  alone objected to. Of {counted(arm.done.n, 'harmless twin')}, its false alarms.
</p>

<style>
  th,
  td {
    padding-right: 0.5rem;
    white-space: nowrap;
  }

  thead th {
    vertical-align: bottom;
  }

  .wraps {
    white-space: normal;
  }
</style>
