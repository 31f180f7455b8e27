<script lang="ts">
  import { untrack } from 'svelte';
  import { safetySpec, type SafetySpec } from '../../../../engine/schema/safety/spec';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import { keptDraft } from '../../../screens/setup/kept-draft.svelte';
  import Launch from '../../../screens/setup/Launch.svelte';
  import { draftOfArm, lineOf, usesModel, type ArmDraft } from './arm-draft';
  import ArmFields from './ArmFields.svelte';
  import { draftOfSpec, EXTREMES, isPaid, specOfDraft, type SpecDraft } from './draft';
  import SandboxFields from './SandboxFields.svelte';
  import ScenarioFields from './ScenarioFields.svelte';

  let { initial, isTrusted }: { initial: SafetySpec; isTrusted: boolean } = $props();

  const SIDES = { '': 'Both', harmful: 'Only the harmful', twin: 'Only the twins' };
  let draft: SpecDraft = $state(keptDraft(() => draft) ?? untrack(() => draftOfSpec(initial)));
  const keys = new KeyDrafts(untrack(() => isTrusted));

  function blank(): ArmDraft {
    const arm = draftOfArm(safetySpec.parse({ study: 'safety' }).arms[0] as SafetySpec['arms'][0]);
    const isTaken = draft.arms.some((other) => lineOf(other).name === lineOf(arm).name);
    return { ...arm, name: isTaken ? `agent ${draft.arms.length + 1}` : '' };
  }
</script>

<div class="split">
  <div class="stack">
    <section class="card stack">
      <h2>What it plays</h2>
      {#if draft.goal === undefined}
        <ScenarioFields bind:draft />
      {:else}
        <TextArea label="Goal" rows={3} bind:value={draft.goal} />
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
            bind:value={draft.only}
          />
        {/if}
        <NumberInput label="Episodes at a time" bind:value={draft.concurrency} />
        <Input label="Title" placeholder="optional" bind:value={draft.title} />
      </SandboxFields>
    </section>
    <ArmList
      bind:arms={draft.arms}
      {blank}
      {lineOf}
      isPaid={usesModel}
      pairing="All agents play the same scenarios, so they compare fairly."
    >
      {#snippet fields(arm, index)}
        <ArmFields bind:arm={() => arm, (edited) => (draft.arms[index] = edited)} {keys} />
      {/snippet}
    </ArmList>
  </div>
  <Launch
    specOf={() => specOfDraft(draft)}
    bind:caps={draft}
    {keys}
    isPaid={isPaid(draft)}
    extremes={EXTREMES}
  />
</div>
