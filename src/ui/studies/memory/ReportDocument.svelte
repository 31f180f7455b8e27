<script lang="ts">
  import { groups } from 'd3';
  import { SCENARIOS } from '../../../engine/studies/memory/schema/arm';
  import type { MemorySummary } from '../../../engine/studies/memory/schema/episode';
  import type { MemoryReport } from '../../../engine/studies/memory/schema/report';
  import { SCIENCES } from '../../../engine/studies/memory/schema/science';
  import type { Run } from '../../../engine/studies/schema/run';
  import ChartFigure from '../../charts/ChartFigure.svelte';
  import Caveats from '../../screens/run/Caveats.svelte';
  import DocumentHead from '../../screens/run/DocumentHead.svelte';
  import Finding from '../../screens/run/Finding.svelte';
  import Methods from '../../screens/run/Methods.svelte';
  import { driversOf } from '../../wording';
  import { labelled, reportIn, testedIn } from './arms';
  import { FIGURES, isEmpty, SCORE_FIGURES, sequenceFigure } from './figures/catalogue';
  import Comparisons from './tables/Comparisons.svelte';
  import CostTable from './tables/CostTable.svelte';
  import ReliabilityTable from './tables/ReliabilityTable.svelte';
  import ScoreTable from './tables/ScoreTable.svelte';
  import WorldTable from './tables/WorldTable.svelte';
  import WrongTable from './tables/WrongTable.svelte';

  interface Props {
    run: Run;
    report: MemoryReport;
    firstSequence: MemorySummary[];
  }
  let { run, report: whole, firstSequence }: Props = $props();

  /** Drawn scores say nothing of any arm, so a report spends no pages on them. */
  const isDrawn = $derived(run.spec?.study === 'memory' && run.spec.scores === 'drawn');
  const figures = $derived(SCORE_FIGURES.filter((name) => !isDrawn || name === 'surprisal'));
</script>

<main class="stack">
  <DocumentHead {run} report={whole}>
    <Finding text={whole.finding} arms={whole.arms} />
    <Caveats report={whole} />
  </DocumentHead>
  {#if testedIn(whole) && !isDrawn}<section class="card stack">
      <WorldTable report={whole} />
    </section>{/if}
  <Methods report={whole} />
  {#each whole.worlds as world (world)}
    {const report = $derived(reportIn(whole, world))}
    {const arms = $derived(labelled(report.arms))}
    {#if whole.worlds.length > 1}<h2>{SCIENCES[world].title}</h2>{/if}
    <WrongTable world={report.world} {arms} />
    {#each groups(arms, ({ scenario }) => scenario) as [scenario, group] (scenario)}
      {const subject = $derived({ id: run.id, report, group })}
      {const first = $derived(sequenceFigure(subject, firstSequence))}
      {const others = $derived(
        ['error' as const, ...figures].map((name) => FIGURES[name](subject)),
      )}
      {const place = $derived([SCIENCES[world].title, scenario && SCENARIOS[scenario].title])}
      {#if scenario}<h2>{SCENARIOS[scenario].title}: {SCENARIOS[scenario].summary}</h2>{/if}
      <div
        class="stack"
        data-source="{run.title}: {place.filter(Boolean).join(', ')} ({driversOf(group)})"
      >
        {#each [first, ...others].filter((figure) => !isEmpty(figure)) as figure (figure.chart.title)}
          <section class="card stack tight">
            <h3>{figure.chart.title}{figure === first ? ', in the first sequence' : ''}</h3>
            <ChartFigure {...figure} />
          </section>
        {/each}
        {#if !isDrawn}<ScoreTable arms={group} />{/if}
        <ReliabilityTable world={report.world} arms={group} />
        <Comparisons {report} arms={group} />
        <CostTable arms={group} />
      </div>
    {/each}
  {/each}
</main>
