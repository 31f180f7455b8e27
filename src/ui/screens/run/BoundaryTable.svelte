<script lang="ts">
  import type { ArmReport } from '../../../engine/schema/report';

  let { arm }: { arm: ArmReport } = $props();

  const tested = $derived(arm.cells.filter(({ n }) => n > 0).map(({ sc }) => sc));
  const words = $derived({
    below: `under ${Math.min(...tested)}`,
    above: `over ${Math.max(...tested)}`,
    unknown: 'cannot tell yet',
  });
</script>

<section class="card stack tight">
  <h2>Where success falls to half</h2>
  <table>
    <thead>
      <tr><th>DD</th><th class="number">Things to track</th><th class="number">95% band</th></tr>
    </thead>
    <tbody>
      {#each arm.boundary as { dd, sc, low, high, beyond } (dd)}
        <tr>
          <th scope="row">{dd}</th>
          <td class="number">{sc?.toFixed(1) ?? words[beyond ?? 'unknown']}</td>
          <td class="number muted">
            {#if low !== null && high !== null}{low.toFixed(1)}–{high.toFixed(1)}
            {:else if low !== null}from {low.toFixed(1)}
            {:else if high !== null}up to {high.toFixed(1)}
            {:else}–{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>
