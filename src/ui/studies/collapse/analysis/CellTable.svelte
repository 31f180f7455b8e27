<script lang="ts">
  import type { Cell } from '../../../../engine/studies/collapse/schema/report';
  import Explained from '../../../parts/Explained.svelte';
  import Rate from '../../../parts/Rate.svelte';
  import { dollars } from '../../../wording';

  let { cells }: { cells: Cell[] } = $props();
  const isCosted = $derived(cells.some(({ costPerSuccess }) => costPerSuccess));
</script>

<section class="card stack tight">
  <h2>What does a delivered task take?</h2>
  <p class="small muted">
    Each success also pays for the failed attempts around it. ∞ means that nothing succeeded.
  </p>
  <table>
    <thead>
      <tr>
        <th><Explained text="SC" /></th><th><Explained text="DD" /></th><th class="number">
          Successes
        </th><th class="number">Attempts each</th>
        {#if isCosted}<th class="number">Cost each</th>{/if}
      </tr>
    </thead>
    <tbody>
      {#each cells.filter(({ n }) => n > 0) as cell (cell)}
        <tr>
          <td>{cell.sc}</td><td>{cell.dd}</td>
          <td class="number"><Rate share={{ ...cell, k: cell.successes }} /></td>
          <td class="number">{cell.retryInflation?.toFixed(1) ?? '∞'}</td>
          {#if isCosted}<td class="number">
              {cell.successes > 0 ? dollars(cell.costPerSuccess) : '∞'}
            </td>{/if}
        </tr>
      {/each}
    </tbody>
  </table>
</section>
