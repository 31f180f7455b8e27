<script lang="ts">
  import { sizeText } from '../../../../engine/studies/collapse/schema/loads';
  import type { ArmReport, Crossing } from '../../../../engine/studies/collapse/schema/report';
  import Explained from '../../../parts/Explained.svelte';
  import { percent } from '../../../wording';

  let { arm }: { arm: ArmReport } = $props();

  const BEYOND = { below: 'below', above: 'above', unknown: '?' };

  const contours = $derived(arm.contours.toSorted((a, b) => a.level - b.level));

  const figure = (sc: number | null): string | undefined =>
    sc === null ? undefined : sc >= 1 && sc < 100 ? sc.toFixed(1) : sizeText(sc);

  function bandOf({ low, high }: Crossing): string {
    const [from, to] = [figure(low), figure(high)];
    return from && to ? `${from}–${to}` : from ? `at least ${from}` : to ? `at most ${to}` : '';
  }
</script>

<section class="card stack tight">
  <h2><Explained text="Boundaries" /></h2>
  <p class="small muted">
    <Explained
      text="The SC at which success falls to each rate, with its 95% band. “Below” and “above” mean outside the sizes tested, and ? means too few episodes to tell."
    />
  </p>
  {#if arm.operatingPoint.withdrawn.length > 0}
    <p class="small fault">
      These may be too high: they leave out the fresh episodes of a test that failed.
    </p>
  {/if}
  <table>
    <thead>
      <tr>
        <th><Explained text="DD" /></th>{#each contours as { level } (level)}<th class="number">
            {percent(level)}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each arm.boundary as { dd }, row (dd)}
        <tr>
          <th scope="row">{dd}</th>
          {#each contours.flatMap(({ crossings }) => crossings[row] ?? []) as crossing (crossing)}
            <td class="number">
              {figure(crossing.sc) ?? BEYOND[crossing.beyond ?? 'unknown']}<br /><span
                class="band muted"
              >
                {bandOf(crossing)}
              </span>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  .band {
    font-size: 0.75rem;
  }
</style>
