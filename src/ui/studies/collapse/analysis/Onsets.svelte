<script lang="ts">
  import type { Onsets } from '../../../../engine/studies/collapse/schema/analysis';
  import Rate from '../../../parts/Rate.svelte';

  let { onsets }: { onsets: Onsets } = $props();
  const { collapsed, paired, medianLag, shapes } = $derived(onsets);
</script>

<section class="card stack tight">
  <h2>Which fails first, belief or action?</h2>
  <p class="small muted">
    Belief fails at under 50% accuracy, or when the self-check goes mostly wrong. Action fails at
    the first invalid one after the opening step. One of them failed in {collapsed} episodes, and both
    in {paired}.
  </p>
  {#if paired > 0}
    <table>
      <tbody>
        <tr>
          <th scope="row">Belief first</th><td class="number">
            <Rate share={onsets.beliefFirst} />
          </td>
        </tr>
        <tr>
          <th scope="row">Action first</th><td class="number">
            <Rate share={onsets.actionFirst} />
          </td>
        </tr>
        <tr>
          <th scope="row">Within a step of each other</th><td class="number">
            <Rate share={onsets.withinOneStep} />
          </td>
        </tr>
        <tr>
          <th scope="row">Belief's median lead, in steps</th><td class="number">
            {0 - (medianLag ?? 0)}
          </td>
        </tr>
      </tbody>
    </table>
  {/if}
  {#if shapes.sudden + shapes.gradual + shapes.undecided > 0}
    <p class="small">
      Among failures, accuracy moved in one jump in {shapes.sudden} and gradually in {shapes.gradual}.
      For {shapes.undecided} it cannot be told.
    </p>
  {/if}
</section>
