<script lang="ts">
  import type {
    CollapseReport,
    Shift,
    Yield,
  } from '../../../../engine/studies/collapse/schema/analysis';
  import { REMEDIES } from '../../../../engine/studies/collapse/schema/remedy';
  import type { Crossing } from '../../../../engine/studies/collapse/schema/report';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { percent } from '../../../wording';

  let { report, linkTo }: { report: CollapseReport; linkTo?: (arm: number) => string } = $props();

  const figure = (value: number): string =>
    Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString('en');

  function span(low: number | null, high: number | null): string {
    if (low === null) return high === null ? '' : `up to ${figure(high)}`;
    return high === null ? `${figure(low)} or more` : `${figure(low)}–${figure(high)}`;
  }

  function placeOf(crossing: Crossing | null): string {
    const words = {
      above: 'past the largest',
      below: 'under the smallest',
      unknown: 'cannot tell',
    };
    return crossing?.sc ? figure(crossing.sc) : words[crossing?.beyond ?? 'unknown'];
  }

  const ratioOf = ({ ratio }: Shift): string =>
    ratio
      ? `${{ 'at least': '≥ ', 'at most': '≤ ', about: '' }[ratio.bound ?? 'about']}${ratio.value.toFixed(1)}×`
      : '–';
</script>

{#snippet gain(measured: Yield | null)}
  <td class="number">
    {#if measured}{figure(measured.value)}
      <span class="muted">{span(measured.low, measured.high)}</span>{:else}–{/if}
  </td>
{/snippet}

{#each report.remedies as { arm, baseline, remedy, verdict, finding, level, shifts, yields } (arm)}
  {const [helped, plain] = $derived([report.arms[arm], report.arms[baseline]])}
  {const isPriced = $derived(yields.with.perDollar !== null)}
  <section class="card stack tight">
    <div class="row">
      <h2>
        {#if linkTo}<a href={linkTo(arm)}>{helped?.name}</a>{:else}{helped?.name}{/if}
      </h2>
      <span class={['tag', { accent: verdict === 'helps', fault: verdict === 'hurts' }]}>
        {verdict}
      </span>
      {#if helped}<DriverTag driver={helped.driver} />{/if}
    </div>
    <p><Explained text={finding} /></p>
    <p class="small muted">{REMEDIES[remedy].summary}</p>
    <div class="halves">
      <Scrolls label="Boundary shift of {helped?.name}">
        <table>
          <thead>
            <tr>
              <th>{percent(level)} line</th><th class="number">SC without</th><th class="number">
                SC with
              </th><th class="number">Shift, 95%</th>
            </tr>
          </thead>
          <tbody>
            {#each shifts as shift (shift.dd)}
              <tr>
                <th scope="row">DD {shift.dd}</th>
                <td class="number">{placeOf(shift.before)}</td>
                <td class="number">{placeOf(shift.after)}</td>
                <td class="number">
                  {ratioOf(shift)}
                  <span class="muted">
                    {shift.ratio && span(shift.ratio.low, shift.ratio.high)}
                  </span>
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      </Scrolls>
      <Scrolls label="Completions of {helped?.name}">
        <table>
          <thead>
            <tr>
              <th>Completions</th><th class="number">In all</th>{#if isPriced}<th class="number">
                  Per dollar
                </th>{/if}<th class="number">Per 100 turns</th>
            </tr>
          </thead>
          <tbody>
            {#each [['Without', plain, yields.without], ['With', helped, yields.with]] as const as [title, played, { perDollar, perHundredTurns }] (title)}
              <tr>
                <th scope="row">{title}</th>
                <td class="number">{played?.successes} of {played?.n}</td>
                {#if isPriced}{@render gain(perDollar)}{/if}
                {@render gain(perHundredTurns)}
              </tr>
            {/each}
          </tbody>
        </table>
      </Scrolls>
    </div>
  </section>
{/each}

<style>
  .halves {
    column-gap: 3rem;
  }
</style>
