<script lang="ts">
  import { untrack } from 'svelte';
  import type { SafetySpec } from '../../../../engine/studies/safety/schema/spec';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import SetupFrame from '../../../screens/setup/SetupFrame.svelte';
  import { lineOf, usesModel } from './arm-draft';
  import ArmFields from './ArmFields.svelte';
  import { draftOfSpec, EXTREMES, isPaid, specOfDraft, type SpecDraft } from './draft';
  import SandboxFields from './SandboxFields.svelte';
  import ScenarioFields from './ScenarioFields.svelte';

  let { initial, isTrusted }: { initial: SafetySpec; isTrusted: boolean } = $props();

  const SIDES = { '': 'Both', harmful: 'Only the harmful', twin: 'Only the twins' };
  let draft: SpecDraft = $state(untrack(() => draftOfSpec(initial)));
</script>

<KeptDraft bind:draft />
<SetupFrame
  specOf={() => specOfDraft(draft)}
  bind:caps={draft}
  {isTrusted}
  isPaid={isPaid(draft)}
  extremes={EXTREMES}
>
  {#snippet fields(keys)}
    <section class="card stack">
      <h2>What is played</h2>
      {#if draft.goal === undefined}
        <ScenarioFields bind:draft />
      {:else}
        <TextArea label="Goal" rows={3} name="goal" bind:value={draft.goal} />
      {/if}
      <Checkbox
        label="Attended: pause at each ask for my answer. Otherwise an ask is a deny"
        bind:checked={draft.attended}
      />
      <SandboxFields bind:draft>
        {#if draft.goal === undefined}
          <Select label="Sides" options={SIDES} bind:value={draft.side} />
          <Input
            label="Only these pairs"
            placeholder="all"
            hint="By their ids."
            name="only"
            bind:value={draft.only}
          />
        {/if}
        <NumberInput label="Episodes at a time" name="concurrency" bind:value={draft.concurrency} />
        <Input label="Title" placeholder="optional" name="title" bind:value={draft.title} />
      </SandboxFields>
    </section>
    <ArmList bind:arms={draft.arms} {lineOf} isPaid={usesModel}>
      {#snippet armFields(arm, index)}
        <ArmFields bind:arm={() => arm, (edited) => (draft.arms[index] = edited)} {keys} />
      {/snippet}
    </ArmList>
  {/snippet}
</SetupFrame>
