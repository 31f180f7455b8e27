<script lang="ts">
  import type { Warning } from '../../../../engine/studies/collapse/schema/analysis';
  import type { Sign } from '../../../../engine/studies/collapse/schema/episode';
  import Explained from '../../../parts/Explained.svelte';
  import Rate from '../../../parts/Rate.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';

  let { warnings }: { warnings: Warning[] } = $props();

  const NAMES: Record<Sign, string> = {
    'low-accuracy': 'Accuracy under 50%',
    'self-check-failing': 'Self-check mostly wrong',
    'needed-fact-wrong': 'A needed fact is wrong',
    'stale-fact': 'A stale fact',
    'false-progress': 'False progress',
    'invalid-action': 'An invalid action *',
    'self-check-doubts': 'Self-check says no *',
    'low-confidence': 'Confidence under 50% *',
    'repeated-action': 'The same action twice *',
  };
</script>

<section class="card stack tight">
  <h2>Which sign warns earliest?</h2>
  <p class="small muted">
    A good warning shows early in failures and seldom in successes. Those marked * can be watched
    for in a live agent, where nobody knows the true state.
  </p>
  <Scrolls label="Which sign warns earliest?">
    <table>
      <thead>
        <tr>
          <th>Sign</th><th class="number">Median step</th><th class="number">In failures</th><th
            class="number"
          >
            In successes
          </th>
        </tr>
      </thead>
      <tbody>
        {#each warnings as { sign, medianStep, inFailures, inSuccesses } (sign)}
          <tr>
            <th scope="row"><Explained text={NAMES[sign]} /></th>
            <td class="number">{medianStep ?? '–'}</td>
            <td class="number"><Rate share={inFailures} /></td>
            <td class="number"><Rate share={inSuccesses} /></td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Scrolls>
</section>
