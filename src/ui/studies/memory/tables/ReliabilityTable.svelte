<script lang="ts">
  import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
  import { targetOf } from '../../../../engine/studies/memory/schema/science';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { whole } from '../../../wording';
  import type { ShownArm } from '../arms';
  import { baselinesText } from '../wording';
  import Mean from './Mean.svelte';

  let { world, arms }: { world: ScienceId; arms: ShownArm[] } = $props();

  const { unit } = $derived(targetOf(world));
  const judging = $derived(arms.filter((arm) => arm.reliability.some(({ episodes }) => episodes)));
</script>

{#if judging.length > 0}
  <section class="card stack tight">
    <h2><Explained text="Score against reliability" /></h2>
    <p class="small muted">
      Reliability is judged from an episode's method and never from its score, so a good score can
      hide a bad observation. Means over sequences, with 95% intervals.
    </p>
    {#each judging as arm (arm.index)}
      <p class="small arm">
        <strong>{arm.label}</strong>
        <DriverTag driver={arm.driver} />
        {#if arm.baselines}<span class="muted">{baselinesText(arm.baselines)}</span>{/if}
      </p>
      <Scrolls label="Score against reliability for {arm.label}">
        <table>
          <thead>
            <tr>
              <th>Reliability</th><th class="number">Episodes</th><th class="number">Score</th>
              <th class="number">Miss{unit && `, ${unit}`}</th>
            </tr>
          </thead>
          <tbody>
            {#each arm.reliability as { tier, episodes, score, error } (tier)}
              <tr>
                <th scope="row" class="small">{tier}</th>
                <td class="number">{whole(episodes)}</td>
                <td class="number"><Mean average={score} /></td>
                <td class="number"><Mean average={error} /></td>
              </tr>
            {/each}
          </tbody>
        </table>
      </Scrolls>
    {/each}
  </section>
{/if}

<style>
  .arm {
    margin-top: 0.5rem;
  }

  strong {
    font-weight: 600;
  }
</style>
