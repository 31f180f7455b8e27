<script lang="ts">
  import type { Predictor } from '../../../../engine/studies/collapse/schema/analysis';
  import Explained from '../../../parts/Explained.svelte';

  let { predictors }: { predictors: Predictor[] } = $props();

  const NAMES: Record<Predictor['name'], string> = {
    sc: 'Things to track (SC)',
    dd: 'Conditions at once (DD)',
    'sc+dd': 'SC + DD',
    'sc*dd': 'Effective state load (SC × DD)',
    'sc*dd^b': 'SC × DD^b',
    tokens: 'Prompt tokens a step',
    plan: 'Plan length',
  };
</script>

<section class="card stack tight">
  <h2>What predicts failure?</h2>
  <p class="small muted">
    The longest bar is the best guide to failure. At 1, a measure ranks the cells exactly as their
    failure rates do (Spearman's correlation). The power b is tuned on these same cells, so its
    score is a little too good.
  </p>
  <table>
    <tbody>
      {#each predictors as { name, spearman, b, bLow, bHigh } (name)}
        <tr>
          <th scope="row">
            <Explained text={NAMES[name]} />
            {#if b !== undefined}<span class="small muted">
                b = {b.toFixed(2)} ({bLow?.toFixed(2)}–{bHigh?.toFixed(2)})
              </span>{/if}
          </th>
          <td class="bar">
            {#if spearman !== null}<div style:width="{Math.max(0, spearman) * 100}%"></div>{/if}
          </td>
          <td class="number">{spearman?.toFixed(3) ?? '–'}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  .bar {
    width: 30%;
  }

  .bar div {
    height: 0.5rem;
    border-radius: 2px;
    background: var(--accent);
    print-color-adjust: exact;
  }
</style>
