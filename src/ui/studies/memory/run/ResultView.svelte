<script lang="ts">
  import ChartFigure from '../../../charts/ChartFigure.svelte';
  import { route } from '../../../router.svelte';
  import Caveats from '../../../screens/run/Caveats.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import { leadsWithScores, testedIn, type ShownArm } from '../arms';
  import { FIGURES, isEmpty, type Subject } from '../figures/catalogue';
  import ScoreTable from '../tables/ScoreTable.svelte';
  import WrongTable from '../tables/WrongTable.svelte';
  import ScenarioChoice from './ScenarioChoice.svelte';
  import SequenceChoice from './SequenceChoice.svelte';
  import SequenceFigure from './SequenceFigure.svelte';
  import SequenceTable from './SequenceTable.svelte';

  interface Props {
    subject: Subject;
    arms: ShownArm[];
    arm: ShownArm;
    isRunning: boolean;
  }
  let { subject, arms, arm, isRunning }: Props = $props();
  const { report, group } = $derived(subject);

  const HEIGHT = 360;
  const sequence = $derived(
    route.text('sequence') === 'all' && report.sequences > 1
      ? 'all'
      : Math.max(0, Math.min(Math.floor(route.number('sequence') ?? 0), report.sequences - 1)),
  );
  const position = $derived(route.number('position'));
  const isLearning = $derived(leadsWithScores(report, group));
  const isWholeRun = $derived(!testedIn(report));
  const errors = $derived(FIGURES.error(subject));
</script>

{#snippet beliefs()}
  {#if sequence !== 'all'}
    <SequenceFigure {subject} {sequence} height={HEIGHT} />
  {:else if isEmpty(errors) && !isRunning}
    <p class="muted">
      These beliefs have no true value to be compared with. Choose one sequence instead.
    </p>
  {:else}
    <ChartFigure {...errors} height={HEIGHT} />
  {/if}
  <div class="row apart">
    <SequenceChoice {sequence} count={report.sequences} />
    <SaveFigure
      choice={{
        arm: arm.index,
        world: report.world,
        sequence,
        figure: sequence === 'all' ? 'error' : 'belief',
      }}
    />
  </div>
{/snippet}

<section class="card stack">
  {#if isWholeRun}<Finding text={report.finding} arms={report.arms} />{/if}
  <ScenarioChoice {arms} {arm} />
  {#if isLearning}
    <ChartFigure {...FIGURES.learning(subject)} height={HEIGHT} />
    <SaveFigure choice={{ arm: arm.index, world: report.world, figure: 'learning' }} />
  {:else}
    {@render beliefs()}
  {/if}
  {#if isWholeRun}<Caveats {report} />{/if}
</section>

{#if isLearning}
  <ScoreTable arms={group} />
  {#if group.some(({ held }) => held)}
    <section class="card stack">
      <h2>What the memories held in numbers</h2>
      {@render beliefs()}
    </section>
  {/if}
{/if}
<WrongTable
  world={report.world}
  {arms}
  current={arm}
  linkTo={({ index }) => route.with({ arm: index, position: undefined })}
/>

<SequenceTable {subject} {arm} {sequence} {position} {isRunning}>
  {#if isLearning}<SequenceChoice {sequence} count={report.sequences} />{/if}
</SequenceTable>
