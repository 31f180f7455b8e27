<script lang="ts">
  import type { Reruns } from '../../../../engine/studies/collapse/schema/analysis';
  import Explained from '../../../parts/Explained.svelte';
  import Rate from '../../../parts/Rate.svelte';
  import { interval, percent } from '../../../wording';

  let { reruns }: { reruns: Reruns | null } = $props();
</script>

<section class="card stack tight">
  <h2>Does a rerun agree?</h2>
  {#if reruns}
    <table>
      <tbody>
        <tr>
          <th scope="row">Tasks whose outcome flips</th><td class="number">
            <Rate share={reruns.flipped} />
          </td>
        </tr>
        {#each reruns.passAll as pass (pass.k)}
          <tr>
            <th scope="row">All of {pass.k} succeed (pass^{pass.k})</th>
            <td class="number">
              {percent(pass.mean)} <span class="small muted">{interval(pass)}, {pass.n} tasks</span>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <p class="small muted">
      <Explained
        text="No task was played twice. To see how often the same task ends differently, start a run with 2 or more repeats."
      />
    </p>
  {/if}
</section>
