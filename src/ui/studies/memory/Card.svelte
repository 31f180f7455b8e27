<script lang="ts">
  import { tableOfChart } from '../../charts/chart';
  import LineChart from '../../charts/LineChart.svelte';
  import StudyCard from '../../screens/home/StudyCard.svelte';
  import demoTracks from './demo-tracks.json';
  import { beliefChart } from './figures/belief';

  const chart = beliefChart('hot_pot', demoTracks);
</script>

<StudyCard
  title="The memory study"
  demo={{ label: 'Run the trap', preset: 'belief-trap' }}
  setup={{ label: 'Test memory on a model', preset: 'memory-agents' }}
  caption="The demo's first sequence. Each ✕ is an observation that consolidation rejected."
  table={tableOfChart(chart)}
>
  An agent that averages what it learns and rejects outliers can lock in an early mistake for good.
  Watch that happen, compare memories that avoid it, and take a playbook away.
  {#snippet note()}
    The demo needs no key: scripted experiments feed four memories in six scenarios, with sensor
    faults and a world that changes among them.
  {/snippet}
  {#snippet picture()}<LineChart {chart} height={290} />{/snippet}
</StudyCard>
