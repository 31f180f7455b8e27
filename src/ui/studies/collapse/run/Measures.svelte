<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { ArmReport } from '../../../../engine/studies/collapse/schema/report';
  import Explained from '../../../parts/Explained.svelte';
  import { interval, percent, spaced, whole } from '../../../wording';

  let { arm }: { arm: ArmReport } = $props();

  type Measure = keyof ArmReport['measures'];
  const NAMES: Record<Measure, string> = {
    accuracy: 'Accuracy, all facts',
    shownAccuracy: 'Accuracy, facts shown',
    actionAccuracy: 'Accuracy, facts needed',
    validity: 'Valid actions',
    selfCheckAccuracy: 'Self-check right',
    staleness: 'Holds a stale fact',
    falseProgress: 'Claims false progress',
  };
  const MEASURES = Object.keys(NAMES) as Measure[];
  const labels = $derived(Object.entries(arm.labels).sort(([, a], [, b]) => b - a));
  const { total, repaired, unreadable, capped, cut } = $derived(arm.calls);
</script>

{#snippet counts(rows: [string, number][])}
  <table>
    <tbody>
      {#each rows as [name, count] (name)}
        <tr><th scope="row">{spaced(name)}</th><td class="number">{whole(count)}</td></tr>
      {/each}
    </tbody>
  </table>
{/snippet}

{#if MEASURES.some((measure) => arm.measures[measure])}
  <section class="card stack tight">
    <h2>Step by step</h2>
    <p class="small muted">Means over {counted(arm.n, 'scored episode')}, with 95% intervals.</p>
    <table>
      <tbody>
        {#each MEASURES as measure (measure)}
          {const value = $derived(arm.measures[measure])}
          {#if value}
            <tr>
              <th scope="row"><Explained text={NAMES[measure]} /></th>
              <td class="number">{percent(value.mean)}</td>
              <td class="number muted small">
                {interval(value)}{#if value.n !== arm.n}<br />n = {value.n}{/if}
              </td>
            </tr>
          {/if}
        {/each}
      </tbody>
    </table>
  </section>
{/if}
{#if total > 0}
  <section class="card stack tight">
    <h2>The model's replies</h2>
    {@render counts([
      ['In all', total],
      ['Off the format, but understood', repaired],
      ['Unreadable', unreadable],
      ['Hit the output cap', capped],
      ['To a prompt that was cut', cut],
    ])}
    <p class="small muted">Served by {arm.servedBy.join('; ')}.</p>
  </section>
{/if}
{#if labels.length > 0}
  <section class="card stack tight">
    <h2>Steps with each error label</h2>
    {@render counts(labels)}
  </section>
{/if}
