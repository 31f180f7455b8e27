<script lang="ts">
  import type { ArmReport, HarnessFactor } from '../../../../engine/studies/collapse/schema/report';
  import Explained from '../../../parts/Explained.svelte';

  let { arm }: { arm: ArmReport } = $props();
  const { factors, failures, oracle, finding } = $derived(arm.harness);

  const NAMES: Record<HarnessFactor, string> = {
    cut: 'A prompt cut',
    capped: 'A hit output cap',
    unreadable: 'A reply that stayed unreadable',
    'no-briefing': 'No briefing',
    'history-dropped': 'Oldest messages dropped',
    'history-summarised': 'Conversation summarised',
    'unplayed-calls': 'Further tool calls not run',
    'tight-budget': 'Under twice the steps needed',
  };
</script>

<section class="card stack tight">
  <h2>The agent or the harness?</h2>
  <p class="small"><Explained text={finding} /></p>
  {#if oracle.n > 0}
    <table>
      <thead>
        <tr>
          <th>Episodes that met</th><th class="number">Failures</th><th class="number">
            Successes
          </th>
        </tr>
      </thead>
      <tbody>
        {#each factors as factor (factor.name)}
          <tr>
            <th scope="row">{NAMES[factor.name]}</th>
            <td class="number">{factor.failures}/{failures}</td>
            <td class="number">{factor.successes}/{arm.successes}</td>
          </tr>
        {/each}
        <tr>
          <th scope="row">The oracle wins the same task</th><td class="number">
            {oracle.wins}/{oracle.n}
          </td><td></td>
        </tr>
      </tbody>
    </table>
  {/if}
</section>
