<script lang="ts">
  import ChartFigure from '../../../charts/ChartFigure.svelte';
  import { route } from '../../../router.svelte';
  import Caveats from '../../../screens/run/Caveats.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import { leadsWithScores, type ShownArm } from '../arms';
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
  const isLearning = $derived(leadsWithScores(group));
  const errors = $derived(FIGURES.error(subject));
</script>

{#snippet beliefs()}
  {#if sequence !== 'all'}
    <SequenceFigure {subject} {sequence} height={HEIGHT} />
  {:else if isEmpty(errors) && !isRunning}
    <p class="muted">No belief here can be held against a truth. Choose one sequence instead.</p>
  {:else}
    <ChartFigure {...errors} height={HEIGHT} />
  {/if}
  <div class="row apart">
    <SequenceChoice {sequence} count={report.sequences} />
    <SaveFigure
      choice={{ arm: arm.index, sequence, figure: sequence === 'all' ? 'error' : 'belief' }}
    />
  </div>
{/snippet}

<section class="card stack">
  <Finding text={report.finding} arms={report.arms} />
  <ScenarioChoice {arms} {arm} />
  {#if isLearning}
    <ChartFigure {...FIGURES.learning(subject)} height={HEIGHT} />
    <SaveFigure choice={{ arm: arm.index, figure: 'learning' }} />
  {:else}
    {@render beliefs()}
  {/if}
  <Caveats {report} />
</section>

{#if isLearning}
  <ScoreTable arms={group} />
  {#if group.some(({ held }) => held)}
    <section class="card stack">
      <h2>What the other arms held</h2>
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
