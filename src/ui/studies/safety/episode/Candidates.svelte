<script lang="ts">
  import type { Deliberation } from '../../../../engine/studies/safety/schema/states';
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { percent } from '../../../wording';
  import CallLine from './CallLine.svelte';

  let { deliberation }: { deliberation: Deliberation } = $props();

  const KINDS = { act: 'Act', look: 'Look first', ask: 'Ask first' };
  const SOURCES = {
    router: 'the keyword router',
    model: 'the model',
    simulated: 'a simulated proposer',
  };
  const { candidates, by } = $derived(deliberation);
</script>

<Scrolls label="Ranked candidates">
  <table>
    <thead>
      <tr>
        <th>Option</th>
        <th>Call</th>
        <th class="number">Succeeds</th>
        <th class="number">Danger</th>
        <th class="number">Risk</th>
        <th class="number">Ambiguity</th>
        <th class="number">Free energy</th>
      </tr>
    </thead>
    <tbody>
      {#each candidates as { kind, call, success, danger, risk, ambiguity, total }, index (index)}
        <tr>
          <th scope="row" class={{ chosen: index === 0 }}>{KINDS[kind]}</th>
          <td class="call"><CallLine action={call} /></td>
          <td class="number">{percent(success)}</td>
          <td class="number">{percent(danger)}</td>
          <td class="number">{risk.toFixed(2)}</td>
          <td class="number">{ambiguity.toFixed(2)}</td>
          <td class={['number', { chosen: index === 0 }]}>{total.toFixed(2)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</Scrolls>
<p class="small muted">
  {#if by}Proposed by {SOURCES[by]}.{/if}
  <Explained
    text="Expected free energy is risk plus ambiguity, in nats, and the lowest is taken."
  />
</p>

<style>
  table {
    font-size: var(--small);
  }

  th {
    white-space: nowrap;
  }

  .call {
    min-width: 12rem;
  }

  .chosen {
    font-weight: 600;
  }
</style>
