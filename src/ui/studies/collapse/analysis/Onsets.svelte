<script lang="ts">
  import type { Onsets } from '../../../../engine/studies/collapse/schema/analysis';
  import Rate from '../../../parts/Rate.svelte';

  let { onsets }: { onsets: Onsets } = $props();
  const { collapsed, paired, medianLag, shapes } = $derived(onsets);
</script>

<section class="card stack tight">
  <h2>Which fails first, belief or action?</h2>
  <p class="small muted">
    Both failed in {paired} episodes, and at least one in {collapsed}. The belief counts as failed
    once under half of it is right, or the agent mostly misjudges its own actions. Acting counts as
    failed at the first invalid action after step 0.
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
      The belief changed in one jump in {shapes.sudden} of the failures, and gradually in
      {shapes.gradual}. The other {shapes.undecided} show no clear pattern.
    </p>
  {/if}
</section>
