<script lang="ts">
  import { PUBLISHED } from '../../../../engine/studies/collapse/schema/published';
  import {
    COMMON_MAX_SC,
    hasBindings,
    largestSizeOf,
    WORLDS,
    type WorldId,
  } from '../../../../engine/studies/collapse/schema/task';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import { MODES, MUTATIONS, NOISES } from './conditions';
  import { episodesUnder, type SpecDraft } from './draft';
  import WorkflowChoice from './WorkflowChoice.svelte';

  let { draft = $bindable() }: { draft: SpecDraft } = $props();

  const SEARCHES = { grid: 'A full grid', adaptive: 'Near the boundary' };
  const SWEEPS = {
    '': 'Nothing',
    maxSteps: 'Step budgets',
    noise: 'Every kind of observation',
    mutation: 'Every rate of change',
  };
  const isGrid = $derived(draft.search === 'grid');
  const sizeHint = $derived.by(() => {
    const largest = largestSizeOf(draft.world);
    if (isGrid) return `Sizes from 5 to ${largest}, with commas between.`;
    const climb = ` If it goes past ${COMMON_MAX_SC}, the search starts small and doubles while the cap can pay.`;
    return `The smallest and the largest, up to ${largest}.${largest > COMMON_MAX_SC ? climb : ''}`;
  });

  /** In a workflow records have to be read, which is what partial observations mean there. Its agent is the deployed kind. */
  function chooseWorld(world: WorldId): void {
    if ([world, draft.world].includes('workflow'))
      draft.noise = world === 'workflow' ? 'partial' : 'clean';
    if (world === 'workflow')
      for (const { agent } of draft.arms) if (agent.loop === 'three-calls') agent.loop = 'chat';
    draft.world = world;
  }

  function chooseSearch(search: SpecDraft['search']): void {
    [draft.episodes, draft.search] = [episodesUnder(search, draft), search];
  }
</script>

<div class="fields">
  <Select
    label="World"
    options={WORLDS}
    hint="{WORLDS[draft.world].summary} {WORLDS[draft.world].caveat ?? ''}"
    bind:value={() => draft.world, chooseWorld}
  />
  {#if draft.world === 'workflow'}<WorkflowChoice bind:workflow={draft.workflow} />{/if}
  {#if hasBindings(draft.world)}<Select
      label="A wrong input is"
      options={MODES}
      bind:value={draft.mode}
    />{/if}
  <Select label="Choose loads" options={SEARCHES} bind:value={() => draft.search, chooseSearch} />
</div>
<div class="fields">
  <Input label="Things to track (SC)" hint={sizeHint} name="sc" bind:value={draft.sc} />
  <Input
    label="Conditions at once (DD)"
    hint="From 1 to 20, with commas between."
    name="dd"
    bind:value={draft.dd}
  />
  <NumberInput
    label={isGrid ? 'Seeds per cell' : 'Episodes in all'}
    hint="{isGrid ? '' : 'The arms share them. '}More episodes give a more certain result."
    name="episodes"
    bind:value={draft.episodes}
  />
</div>
{#if !isGrid}
  <div class="fields">
    <NumberInput
      label="Boundary to find"
      hint="A success rate, such as 0.5 or 0.9."
      name="level"
      bind:value={draft.level}
    />
    <NumberInput
      label="Stop early at this precision"
      placeholder="never"
      hint="With 1.3, the search stops once it has narrowed the boundary to a range like 20 to 26, whose top is 1.3 times its bottom."
      name="bandRatio"
      bind:value={draft.bandRatio}
    />
  </div>
{/if}
<details>
  <summary>More settings</summary>
  <div class="stack">
    <div class="fields">
      <Select label="Observations" options={NOISES} bind:value={draft.noise} />
      <Select label="The world changes by itself" options={MUTATIONS} bind:value={draft.mutation} />
      <NumberInput
        label="Step budget"
        placeholder="twice the plan, at least 40"
        name="maxSteps"
        bind:value={draft.maxSteps}
      />
      <Select
        label="Sweep"
        options={SWEEPS}
        hint="Makes a copy of each arm for every value of this setting."
        bind:value={draft.sweep}
      />
      {#if draft.sweep === 'maxSteps'}<Input
          label="Budgets to sweep"
          name="sweep.maxSteps"
          bind:value={draft.sweptSteps}
        />{/if}
      <NumberInput
        label="Success target"
        hint="The success rate that a load must reach to count as safe, such as 0.9."
        name="target"
        bind:value={draft.target}
      />
      {#if isGrid}
        <NumberInput
          label="Repeats of each task"
          hint="Use 2 or more to see how often the same task ends differently."
          name="repeats"
          bind:value={draft.repeats}
        />
        <NumberInput
          label="Go or no-go at SC"
          placeholder="none"
          hint="Plays this size first, and pauses the run unless more conditions make success drop."
          name="pilot.sc"
          bind:value={draft.pilot.sc}
        />
        {#if draft.pilot.sc}<NumberInput
            label="Drop needed to go on"
            hint="0.2 asks for a drop of 20 points, as from 90% to 70%."
            name="pilot.drop"
            bind:value={draft.pilot.drop}
          />{/if}
        <Select
          label="Published cells to show"
          options={{ '': 'None', ...PUBLISHED }}
          bind:value={draft.overlay}
        />
      {/if}
      <Input label="First seed" name="seed" bind:value={draft.seed} />
      <NumberInput label="Episodes at a time" name="concurrency" bind:value={draft.concurrency} />
      <Input label="Title" placeholder="optional" name="title" bind:value={draft.title} />
    </div>
    <Checkbox
      label="End an episode once it provably cannot be won in time"
      bind:checked={draft.stopEarly}
    />
  </div>
</details>
