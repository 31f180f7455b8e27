<script lang="ts">
  import ChartFigure from '../../../charts/ChartFigure.svelte';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import type { ShownArm } from '../arms';
  import { FIGURES, isEmpty, SCORE_FIGURES, type Subject } from '../figures/catalogue';
  import ReliabilityTable from '../tables/ReliabilityTable.svelte';
  import ScoreTable from '../tables/ScoreTable.svelte';

  let { subject, arm }: { subject: Subject; arm: ShownArm } = $props();

  const figures = $derived(
    SCORE_FIGURES.map((name) => ({ name, ...FIGURES[name](subject) })).filter(
      (figure) => !isEmpty(figure),
    ),
  );
</script>

<ScoreTable arms={subject.group} />
<div class="halves">
  {#each figures as { name, chart, caption } (name)}
    <section class="card stack">
      <div class="row">
        <h2><Explained text={chart.title} /></h2>
        <DriverTags arms={subject.group} />
      </div>
      <ChartFigure {chart} {caption} />
      <SaveFigure choice={{ arm: arm.index, world: subject.report.world, figure: name }} />
    </section>
  {/each}
  <ReliabilityTable world={subject.report.world} arms={subject.group} />
</div>
