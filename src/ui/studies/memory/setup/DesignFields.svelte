<script lang="ts">
  import { SCIENCES } from '../../../../engine/studies/memory/schema/science';
  import Input from '../../../forms/Input.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import DisturbanceFields from './DisturbanceFields.svelte';
  import { isPaid, type SpecDraft } from './draft';

  let { draft = $bindable() }: { draft: SpecDraft } = $props();

  const SCORES = {
    questions: {
      title: 'Real questions',
      hint: 'Asked after each episode, and keyed by the world.',
    },
    drawn: { title: 'Drawn at random', hint: 'No questions: a score ignores what the agent did.' },
  };
  const CONSTANTS = { drawn: 'Drawn for each sequence', classic: 'Classic, as published' };
  const PHYSICS = { linear: 'Linear', realistic: 'Realistic' };
</script>

<div class="fields">
  <Select
    label="World"
    options={SCIENCES}
    hint={SCIENCES[draft.world].summary}
    bind:value={draft.world}
  />
  <Select label="Scores" options={SCORES} bind:value={draft.scores} />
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
    hint="Each has a world of its own. Intervals count these."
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
  <DisturbanceFields world={draft.world} bind:disturbances={draft.disturbances} />
</details>
<details>
  <summary>More settings</summary>
  <div class="fields">
    <Select label="Hidden parameters" options={CONSTANTS} bind:value={draft.constants} />
    {#if draft.world === 'hot_pot'}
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
        hint="In tokens. Each model with a memory plays once for each."
        name="sweep.promptCap"
        bind:value={draft.sweptCaps}
      />
    {/if}
    <Input label="First seed" name="seed" bind:value={draft.seed} />
    <NumberInput label="Sequences at a time" name="concurrency" bind:value={draft.concurrency} />
    <Input label="Title" placeholder="optional" name="title" bind:value={draft.title} />
  </div>
</details>
