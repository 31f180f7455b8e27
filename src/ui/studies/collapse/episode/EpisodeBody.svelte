<script lang="ts">
  import type { CollapseSummary } from '../../../../engine/studies/collapse/schema/episode';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { route } from '../../../router.svelte';
  import Calls from '../../../screens/episode/Calls.svelte';
  import { isError } from '../../../screens/episode/marks';
  import StepList from '../../../screens/episode/StepList.svelte';
  import Timeline from '../../../screens/episode/Timeline.svelte';
  import { percent } from '../../../wording';
  import type { EpisodeProps } from '../../study';
  import Drawing from '../drawings/Drawing.svelte';
  import AccuracyChart from '../figures/AccuracyChart.svelte';
  import Branch from './Branch.svelte';
  import Chat from './Chat.svelte';
  import Parting from './Parting.svelte';
  import StepFacts from './StepFacts.svelte';

  let { run, episode, steps, index, seek }: EpisodeProps<CollapseSpec, CollapseSummary> = $props();

  const CALLS = {
    update: 'Update the belief',
    plan: 'Plan',
    check: 'Self-check',
    act: 'Act',
    chat: 'The agent’s turn',
    summary: 'Summarise the conversation',
    reflect: 'Write down lessons',
  };
  const { summary, events } = $derived(episode);
  const step = $derived(steps[index]);
  const acts = $derived(steps.flatMap(({ act }) => act ?? []));
  const against = $derived(route.number('against'));
  const jumps = $derived({
    'First divergence': summary.firstDivergence ?? -1,
    'First invalid action': acts.findIndex(isError),
  });
</script>

{#if step && summary.task.world}
  {#if against !== undefined}
    <Parting
      id={run.id}
      number={summary.id}
      {against}
      names={run.arms.map(({ name }) => name)}
      onFound={(found) => seek(index || found)}
    />
  {/if}
  <Timeline bind:step={() => index, seek} {acts} {jumps} />
  <div class="split">
    <div class="stack">
      <Drawing world={summary.task.world} {step} />
      <Chat {events} step={index} {seek} />
      <Calls {step} {events} titles={CALLS} />
      <Branch {run} {summary} step={index} />
    </div>
    <div class="stack">
      <StepFacts {step} {index} {episode} />
      {#if acts.some(({ measures }) => measures.accuracy !== undefined)}<section
          class="card stack tight"
        >
          <h2>Accuracy over time</h2>
          <AccuracyChart {acts} bind:step={() => index, seek} />
        </section>{/if}
      <StepList
        {acts}
        bind:step={() => index, seek}
        figureOf={({ measures }) => percent(measures.accuracy)}
      />
    </div>
  </div>
{/if}
