<script lang="ts">
  import { untrack } from 'svelte';
  import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import SetupFrame from '../../../screens/setup/SetupFrame.svelte';
  import { lineOf, usesModel } from './arm-draft';
  import ArmFields from './ArmFields.svelte';
  import DesignFields from './DesignFields.svelte';
  import { draftOfSpec, isPaid, specOfDraft, type SpecDraft } from './draft';
  import ScenarioFields from './ScenarioFields.svelte';

  let { initial, isTrusted }: { initial: MemorySpec; isTrusted: boolean } = $props();

  let draft: SpecDraft = $state(untrack(() => draftOfSpec(initial)));
</script>

<KeptDraft bind:draft />
<SetupFrame
  specOf={() => specOfDraft(draft)}
  bind:caps={draft}
  {isTrusted}
  isPaid={isPaid(draft)}
  extremes="from short replies and an empty memory to every action and a full one"
>
  {#snippet fields(keys)}
    <section class="card stack">
      <h2>What is played</h2>
      <DesignFields bind:draft />
    </section>
    {#if draft.arms.some(({ scenario }) => scenario)}<ScenarioFields bind:draft />{/if}
    <ArmList bind:arms={draft.arms} {lineOf} isPaid={({ agent }) => usesModel(agent)}>
      {#snippet armFields(arm, index)}
        <ArmFields
          bind:arm={() => arm, (edited) => (draft.arms[index] = edited)}
          {keys}
          hasTransfer={draft.transferFrom !== ''}
        />
      {/snippet}
    </ArmList>
  {/snippet}
</SetupFrame>
