<script lang="ts">
  import type { CollapseReport } from '../../../../engine/schema/collapse/analysis';
  import { live } from '../../../async.svelte';
  import type { Chart } from '../../../charts/chart';
  import ChartFigure from '../../../charts/ChartFigure.svelte';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { route, to } from '../../../router.svelte';
  import { percent } from '../../../wording';
  import RemedyEffects from '../analysis/RemedyEffects.svelte';
  import { labelOf, levelsOf } from '../figures/surface';
  import { collapseReport } from '../queries';

  let { id }: { id: string } = $props();

  const report = live(
    () => collapseReport(id),
    () => id,
  );
  const cells = $derived(report.value?.arms.flatMap((arm) => arm.cells) ?? []);
  const densities = $derived(levelsOf(cells.map(({ dd }) => dd)));
  const dd = $derived(route.number('dd') ?? densities.at(-1));

  function chartOf({ arms }: CollapseReport): Chart {
    const sizes = levelsOf(cells.map(({ sc }) => sc));
    return {
      title: `Success by things to track, at DD ${dd}`,
      x: {
        label: 'Things to track (SC)',
        isLog: true,
        covers: sizes,
        ...(sizes.length <= 10 && { ticks: sizes }),
      },
      y: { label: 'Success', covers: [0, 1], format: percent },
      isDotted: true,
      lines: arms.map(({ name, cells: own }, arm) => ({
        label: name,
        hue: arm,
        points: own
          .filter((cell) => cell.dd === dd && cell.n > 0)
          .map((cell) => ({
            x: cell.sc,
            y: cell.successes / cell.n,
            low: cell.low,
            high: cell.high,
            text: `${name}, ${labelOf(cell)}.`,
            href: to.run(id, { view: 'surface', arm, sc: cell.sc, dd }),
          })),
      })),
    };
  }
</script>

<Problem error={report.error} />
{#if report.value}
  <section class="card stack">
    <p class="row small muted"><DriverTags arms={report.value.arms} /></p>
    <h2 class="finding">{report.value.recommendation}</h2>
    <ChartFigure
      chart={chartOf(report.value)}
      caption="Each point is one cell, with its 95% interval. Every agent plays the same tasks."
    />
    <nav class="row small" aria-label="Conditions at once">
      Conditions at once
      {#each densities as other (other)}
        <a
          class="button compact"
          href={route.with({ view: 'remedies', dd: other })}
          aria-current={other === dd}
        >
          {other}
        </a>
      {/each}
    </nav>
  </section>
  {#if report.value.remedies.length === 0}
    <Notice>
      A remedy is measured against the same agent without it, and this run has no such arm.
    </Notice>
  {/if}
  <RemedyEffects report={report.value} linkTo={(arm) => to.run(id, { view: 'surface', arm })} />
{:else if !report.error}
  <p class="muted" role="status">Analysing…</p>
{/if}
