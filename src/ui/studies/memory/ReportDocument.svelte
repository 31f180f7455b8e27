<script lang="ts">
  import { groups } from 'd3';
  import type { MemorySummary } from '../../../engine/studies/memory/schema/episode';
  import type { MemoryReport } from '../../../engine/studies/memory/schema/report';
  import { SCENARIOS } from '../../../engine/studies/memory/schema/spec';
  import type { Run } from '../../../engine/studies/schema/run';
  import ChartFigure from '../../charts/ChartFigure.svelte';
  import Caveats from '../../screens/run/Caveats.svelte';
  import DocumentHead from '../../screens/run/DocumentHead.svelte';
  import Finding from '../../screens/run/Finding.svelte';
  import Methods from '../../screens/run/Methods.svelte';
  import { labelled } from './arms';
  import { FIGURES, isEmpty, SCORE_FIGURES, sequenceFigure } from './figures/catalogue';
  import Comparisons from './tables/Comparisons.svelte';
  import CostTable from './tables/CostTable.svelte';
  import ReliabilityTable from './tables/ReliabilityTable.svelte';
  import ScoreTable from './tables/ScoreTable.svelte';
  import WrongTable from './tables/WrongTable.svelte';

  interface Props {
    run: Run;
    report: MemoryReport;
    firstSequence: MemorySummary[];
  }
  let { run, report, firstSequence }: Props = $props();

  const arms = $derived(labelled(report.arms));
  /** Drawn scores say nothing of any arm, so a report spends no pages on them. */
  const isDrawn = $derived(run.spec?.study === 'memory' && run.spec.scores === 'drawn');
  const figures = $derived(SCORE_FIGURES.filter((name) => !isDrawn || name === 'surprisal'));
</script>

<main class="stack">
  <DocumentHead {run} {report} />
  <Finding text={report.finding} arms={report.arms} />
  <Caveats {report} />
  <WrongTable world={report.world} {arms} />
  <Methods {report} />
  {#each groups(arms, ({ scenario }) => scenario) as [scenario, group] (scenario)}
    {const subject = $derived({ id: run.id, report, group })}
    {const first = $derived(sequenceFigure(subject, firstSequence))}
    {const others = $derived(['error' as const, ...figures].map((name) => FIGURES[name](subject)))}
    {#if scenario}<h2>{SCENARIOS[scenario].title}: {SCENARIOS[scenario].summary}</h2>{/if}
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
  {/each}
</main>
