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
        This is the clearest of {cliff.pairs} drops, so it may look larger than it is. The p-values are
        corrected for that, and the interval is not.
      </p>{/if}
  {/if}
</section>
