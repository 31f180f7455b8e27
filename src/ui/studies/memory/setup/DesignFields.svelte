<script lang="ts">
  import { SCIENCE_IDS } from '../../../../engine/playbook/schema/parameters';
  import { SCIENCES } from '../../../../engine/studies/memory/schema/science';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import CheckGroup from '../../../forms/CheckGroup.svelte';
  import Input from '../../../forms/Input.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import DisturbanceFields from './DisturbanceFields.svelte';
  import { isPaid, playsHotPot, type SpecDraft } from './draft';

  let { draft = $bindable() }: { draft: SpecDraft } = $props();

  const chosen = $derived(draft.worlds.map((world) => SCIENCES[world]));

  const SCORES = {
    questions: {
      title: 'Real questions',
      hint: 'Asked after each episode. The world itself gives the right answers.',
    },
    drawn: { title: 'Drawn at random', hint: 'No questions: a score ignores what the agent did.' },
  };
  const CONSTANTS = { drawn: 'Drawn for each sequence', classic: 'Classic, as published' };
  const PHYSICS = { linear: 'Linear', realistic: 'Realistic' };
</script>

<CheckGroup
  label="Worlds"
  options={SCIENCE_IDS.map((world) => [world, SCIENCES[world].title])}
  hint={chosen.length > 1 ? 'Every arm plays each, with a memory for each.' : chosen[0]?.summary}
  bind:chosen={draft.worlds}
/>
<div>
  <Checkbox label="Hard: one episode cannot settle the unknowns" bind:checked={draft.isHard} />
  {#if draft.isHard}
    {#each chosen as { title, hard } (title)}<p class="small muted">{title}: {hard}</p>{/each}
  {/if}
</div>
<div class="fields">
  <Select label="Scores" options={SCORES} bind:value={draft.scores} />
  <Select
    label="Transfer from"
    options={{ '': 'No transfer', ...SCIENCES }}
    hint="A memory practises there first, and takes only its lessons of method along."
    bind:value={draft.transferFrom}
  />
  {#if draft.transferFrom}
    <NumberInput
      label="Episodes of practice"
      name="transfer.episodes"
      bind:value={draft.practice}
    />
  {/if}
</div>
<div class="fields">
  <NumberInput
    label="Episodes in a sequence"
    hint="Memory passes from each to the next. Up to 1,000."
    name="episodes"
    bind:value={draft.episodes}
  />
  <NumberInput
    label="Sequences"
    hint="{draft.worldSeed || draft.constants === 'classic'
      ? 'All have the same hidden parameters'
      : 'Each has hidden parameters of its own'}. Intervals count these."
    name="sequences"
    bind:value={draft.sequences}
  />
</div>

<details>
  <summary>
    Changes and sensor faults{draft.disturbances.length > 0
      ? ` (${draft.disturbances.length})`
      : ''}
  </summary>
  <DisturbanceFields world={draft.worlds[0] ?? 'hot_pot'} bind:disturbances={draft.disturbances} />
</details>
<details>
  <summary>More settings</summary>
  <div class="fields">
    <Select label="Hidden parameters" options={CONSTANTS} bind:value={draft.constants} />
    {#if playsHotPot(draft)}
      <Select label="Physics" options={PHYSICS} bind:value={draft.physics} />
    {/if}
    <NumberInput label="Actions in an episode" name="actions" bind:value={draft.actions} />
    {#if draft.scores === 'questions'}
      <NumberInput label="Questions in an episode" name="questions" bind:value={draft.questions} />
    {/if}
    {#if isPaid(draft)}
      <Input
        label="Prompt caps to sweep"
        placeholder="none"
        hint="In tokens. Each model with a memory plays once with each cap."
        name="sweep.promptCap"
        bind:value={draft.sweptCaps}
      />
    {/if}
    <Input label="First seed" name="seed" bind:value={draft.seed} />
    <Input
      label="Seed of the hidden parameters"
      placeholder="each sequence's own"
      name="worldSeed"
      bind:value={() => draft.worldSeed ?? '', (seed) => (draft.worldSeed = seed)}
    />
    <NumberInput label="Sequences at a time" name="concurrency" bind:value={draft.concurrency} />
    <Input label="Title" placeholder="optional" name="title" bind:value={draft.title} />
  </div>
</details>
