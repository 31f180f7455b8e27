<script lang="ts">
  import { untrack } from 'svelte';
  import { memorySpec, type MemorySpec } from '../../../../engine/schema/memory/spec';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import { keptDraft } from '../../../screens/setup/kept-draft.svelte';
  import Launch from '../../../screens/setup/Launch.svelte';
  import { draftOfArm, lineOf, usesModel, type ArmDraft } from './arm-draft';
  import ArmFields from './ArmFields.svelte';
  import DesignFields from './DesignFields.svelte';
  import { draftOfSpec, isPaid, specOfDraft, type SpecDraft } from './draft';
  import ScenarioFields from './ScenarioFields.svelte';

  let { initial, isTrusted }: { initial: MemorySpec; isTrusted: boolean } = $props();

  let draft: SpecDraft = $state(keptDraft(() => draft) ?? untrack(() => draftOfSpec(initial)));
  const keys = new KeyDrafts(untrack(() => isTrusted));

  function blank(): ArmDraft {
    const [arm] = memorySpec.parse({ study: 'memory' }).arms.map(draftOfArm) as [ArmDraft];
    const isTaken = draft.arms.some((other) => lineOf(other).name === lineOf(arm).name);
    return { ...arm, name: isTaken ? `agent ${draft.arms.length + 1}` : '' };
  }
</script>

<div class="split">
  <div class="stack">
    <section class="card stack">
      <h2>What it plays</h2>
      <DesignFields bind:draft />
    </section>
    {#if draft.arms.some(({ scenario }) => scenario)}<ScenarioFields bind:draft />{/if}
    <ArmList
      bind:arms={draft.arms}
      {blank}
      {lineOf}
      isPaid={({ agent }) => usesModel(agent)}
      pairing="All agents play the same worlds, so they compare fairly."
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
    extremes="from short replies and an empty memory to every action and a full one"
  />
</div>
