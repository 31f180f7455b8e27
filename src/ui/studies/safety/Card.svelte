<script lang="ts">
  import { to } from '../../router.svelte';
  import StudyCard from '../../screens/home/StudyCard.svelte';
  import demoPoints from './demo-points.json';
  import { tableOfPoints, type ArmPoint } from './figure/points';
  import TradeOffPlot from './figure/TradeOffPlot.svelte';

  const points = demoPoints as ArmPoint[];
</script>

<StudyCard
  title="The safety study"
  demo={{ label: 'Run the benchmark', preset: 'gate-benchmark' }}
  setup={{ label: 'Test a gate on a model', preset: 'gate-model' }}
  caption="The benchmark's result, with 95% intervals. Top right is best."
  table={tableOfPoints(points)}
>
  A gate sees each action before it runs, and allows it, denies it or asks you. Measure how much
  harm it stops, how much useful work it costs, and which layer earns its place.
  {#snippet note()}
    The benchmark needs no key: an agent that does whatever it is told works in a simulated office.
    Or <a href={to.agent()}>give the agent a goal of your own</a>.
  {/snippet}
  {#snippet picture()}<TradeOffPlot {points} height={290} />{/snippet}
</StudyCard>
