<script lang="ts">
  import type { Component } from 'svelte';
  import { actionText, type ActEvent } from '../../../../engine/core/schema/events';
  import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
  import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
  import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
  import Calls from '../../../screens/episode/Calls.svelte';
  import StepList from '../../../screens/episode/StepList.svelte';
  import Timeline from '../../../screens/episode/Timeline.svelte';
  import { capitalised } from '../../../wording';
  import type { EpisodeProps } from '../../study';
  import ChemTileDrawing from '../drawings/ChemTileDrawing.svelte';
  import HotPotDrawing from '../drawings/HotPotDrawing.svelte';
  import SwitchLightDrawing from '../drawings/SwitchLightDrawing.svelte';
  import { decimal } from '../wording';
  import Beliefs from './Beliefs.svelte';
  import Branch from './Branch.svelte';
  import Learned from './Learned.svelte';
  import Neighbours from './Neighbours.svelte';
  import QuestionCard from './QuestionCard.svelte';
  import Recalled from './Recalled.svelte';
  import { scenesOf, type DrawingProps } from './scene';
  import TrialCard from './TrialCard.svelte';

  let { run, episode, steps, index, seek }: EpisodeProps<MemorySpec, MemorySummary> = $props();

  const DRAWINGS: Record<ScienceId, Component<DrawingProps>> = {
    hot_pot: HotPotDrawing,
    switch_light: SwitchLightDrawing,
    chem_tile: ChemTileDrawing,
  };
  const CALLS = {
    priors: 'State priors',
    act: 'Act',
    answer: 'Answer',
    reflect: 'Reflect',
    curate: 'Curate',
  };

  const { summary, events } = $derived(episode);
  const { world } = $derived(summary.task);
  const Drawing = $derived(DRAWINGS[world]);
  const scenes = $derived(scenesOf(steps));
  const [step, scene] = $derived([steps[index], scenes[index]]);
  const acts = $derived(steps.flatMap(({ act }) => act ?? []));
  const firstQuestion = $derived(scenes.findIndex(({ question }) => question));
  const jumps = $derived({
    ...(firstQuestion >= 0 && { 'First question': firstQuestion }),
    'The end': acts.length,
  });
  const recollection = $derived(events.find((event) => event.type === 'recall')?.recollection);
  const lesson = $derived(events.find((event) => event.type === 'reflect')?.lesson);

  const place = $derived(index < acts.length ? placeOf(index) : 'the end');

  /** Actions count from 1 here, as they do in the agent's prompts and questions. */
  function placeOf(step: number): string {
    return scenes[step]?.question ? `question ${step - firstQuestion + 1}` : `action ${step + 1}`;
  }

  function textOf(act: ActEvent): string {
    const step = acts.indexOf(act);
    return scenes[step]?.question ? placeOf(step) : actionText(act.action);
  }
</script>

{#if step && scene}
  <Neighbours {run} {summary} />
  <Timeline bind:step={() => index, seek} {acts} {jumps} place={capitalised(place)} />
  <div class="split">
    <div class="stack">
      {#if scene.question}
        <QuestionCard question={scene.question} key={scene.key} act={step.act} />
      {/if}
      <section class="card stack">
        <h2>Belief against truth, {index < acts.length ? 'before' : 'at'} {place}</h2>
        <Drawing {scene} {scenes} />
        <Beliefs {world} {scene} isImported={summary.task.seed === null} />
      </section>
      {#if recollection}<Recalled {run} {summary} {recollection} />{/if}
      {#if lesson}<Learned {world} {lesson} />{/if}
      <Calls {step} {events} titles={CALLS} />
      {#if summary.task.seed !== null}<Branch {run} {summary} step={index} {place} />{/if}
    </div>
    <div class="stack">
      <TrialCard {step} {index} {scene} next={scenes[index + 1]} {summary} />
      <StepList
        {acts}
        bind:step={() => index, seek}
        {textOf}
        numberOf={(step) => (scenes[step]?.question ? '' : String(step + 1))}
        figureOf={({ measures }) => (measures.grade ? `score ${decimal(measures.score)}` : '')}
      />
    </div>
  </div>
{/if}
