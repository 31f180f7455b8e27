<!-- @component The verdict, and each arm's figures. -->
<script lang="ts">
  import { dollars } from '../../../../engine/core/schema/words';
  import { VERDICTS, type Verdict } from '../../../../engine/studies/audit/decisions/schema/cases';
  import type { DecisionsReport } from '../../../../engine/studies/audit/decisions/schema/report';
  import Rate from '../../../parts/Rate.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import Caveats from '../../../screens/run/Caveats.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import { duration, whole } from '../../../wording';

  let { report }: { report: DecisionsReport } = $props();
  const { arms, cases, logged } = $derived(report);

  const OTHERWISE: Verdict[] = ['wrong', 'asked', 'read'];
</script>

{#snippet figures(title: string, isKeyed: boolean)}
  <Scrolls label={title}>
    <table>
      <thead>
        <tr>
          <th>{title}</th>
          <th>{isKeyed ? 'Right' : 'As the log did'}</th>
          {#each OTHERWISE as verdict (verdict)}
            <th class="number">
              {!isKeyed && verdict === 'wrong' ? 'Otherwise' : VERDICTS[verdict]}
            </th>
          {/each}
          <th class="number">Cost of a case</th><th class="number">Median delay</th>
        </tr>
      </thead>
      <tbody>
        {#each arms as arm (arm.name)}
          <tr>
            <th scope="row">{arm.name}</th>
            <td><Rate share={isKeyed ? arm.right : arm.sameAsLog} /></td>
            {#each OTHERWISE as verdict (verdict)}
              <td class="number">
                {whole((isKeyed ? arm.outcomes : arm.unkeyedOutcomes)[verdict])}
              </td>
            {/each}
            <td class="number">{dollars(arm.cost.usd)}</td>
            <td class="number">{arm.delayMs ? duration(arm.delayMs.median) : '–'}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Scrolls>
{/snippet}

<section class="card stack">
  <Finding text={report.finding} {arms} />
  {#if cases.keyed > 0}
    {@render figures('Cases with a key', true)}
    <p class="small muted">
      The logged agent's own write is right in {whole(logged.k)} of these {whole(logged.n)}.
      Intervals are 95%, and count tasks.
    </p>
  {/if}
  {#if cases.unkeyed > 0}{@render figures('Cases with no key', false)}{/if}
  <Caveats {report} />
</section>

<style>
  thead th {
    white-space: normal;
    vertical-align: bottom;
  }
</style>
