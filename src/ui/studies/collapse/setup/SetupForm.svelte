<script lang="ts">
  import { untrack } from 'svelte';
  import { describeRemedy } from '../../../../engine/studies/collapse/schema/remedy';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { hasBindings } from '../../../../engine/studies/collapse/schema/task';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import SetupFrame from '../../../screens/setup/SetupFrame.svelte';
  import ArmFields from './ArmFields.svelte';
  import DesignFields from './DesignFields.svelte';
  import {
    draftOfArm,
    draftOfSpec,
    remedyOf,
    specOfDraft,
    usesModel,
    type ArmDraft,
    type SpecDraft,
  } from './draft';

  let { initial, isTrusted }: { initial: CollapseSpec; isTrusted: boolean } = $props();

  let draft: SpecDraft = $state(untrack(() => draftOfSpec(initial)));

  /** A further arm has the first one's loop, so that two models are compared in one harness. */
  function blank(): ArmDraft {
    const arm = draftOfArm({ name: '', agent: { kind: 'oracle' } });
    return { ...arm, agent: { ...arm.agent, loop: draft.arms[0]?.agent.loop ?? arm.agent.loop } };
  }

  function lineOf({ name, agent, remedy }: ArmDraft): { name: string; detail: string } {
    const [who, aid] = [agent.kind === 'llm' ? agent.model.id : agent.kind, remedyOf(remedy)];
    return {
      name: name || who,
      detail: [name && who, aid && `with ${describeRemedy(aid)}`].filter(Boolean).join(' '),
    };
  }
</script>

<KeptDraft bind:draft />
<SetupFrame
  specOf={() => specOfDraft(draft)}
  bind:caps={draft}
  {isTrusted}
  isPaid={usesModel(draft)}
  extremes="from winning by the shortest plans to using every step"
>
  {#snippet fields(keys)}
    <section class="card stack">
      <h2>What is played</h2>
      <DesignFields bind:draft />
    </section>
    <ArmList bind:arms={draft.arms} {blank} isPaid={({ agent }) => agent.kind === 'llm'} {lineOf}>
      {#snippet armFields(arm, index)}
        <ArmFields
          bind:arm={() => arm, (edited) => (draft.arms[index] = edited)}
          {keys}
          hasModes={hasBindings(draft.world)}
        />
      {/snippet}
    </ArmList>
  {/snippet}
</SetupFrame>
