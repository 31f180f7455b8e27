<script lang="ts">
  import type { Cliff } from '../../../../engine/studies/collapse/schema/analysis';
  import Explained from '../../../parts/Explained.svelte';
  import { pValue } from '../../../wording';

  let { cliff }: { cliff: Cliff | null } = $props();
</script>

<section class="card stack tight">
  <h2><Explained text="Is it a cliff?" /></h2>
  <p class="small">{cliff?.finding ?? 'Success never drops from one cell to the next.'}</p>
  {#if cliff}
    <table>
      <tbody>
        <tr>
          <th scope="row">The drop's 95% interval</th><td class="number">
            {Math.round(cliff.low * 100)} to {Math.round(cliff.high * 100)} points
          </td>
        </tr>
        <tr><th scope="row">Any drop (Barnard)</th><td class="number">{pValue(cliff.p)}</td></tr>
        <tr>
          <th scope="row">A drop of over 30 points</th><td class="number">
            {pValue(cliff.marginP)}
          </td>
        </tr>
      </tbody>
    </table>
    {#if cliff.pairs > 1}<p class="small muted">
        Both p-values allow for picking the clearest of {cliff.pairs} drops. The interval does not.
      </p>{/if}
  {/if}
</section>
