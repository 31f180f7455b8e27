<script lang="ts">
  import { untrack } from 'svelte';
  import type { CollapseSpec } from '../../../../engine/schema/collapse/spec';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import { keptDraft } from '../../../screens/setup/kept-draft.svelte';
  import Launch from '../../../screens/setup/Launch.svelte';
  import ArmFields from './ArmFields.svelte';
  import DesignFields from './DesignFields.svelte';
  import { draftOfArm, draftOfSpec, specOfDraft, usesModel, type SpecDraft } from './draft';

  let { initial, isTrusted }: { initial: CollapseSpec; isTrusted: boolean } = $props();

  let draft: SpecDraft = $state(keptDraft(() => draft) ?? untrack(() => draftOfSpec(initial)));
  const keys = new KeyDrafts(untrack(() => isTrusted));
</script>

<div class="split">
  <div class="stack">
    <ArmList
      bind:arms={draft.arms}
      blank={() => draftOfArm({ name: '', agent: { kind: 'oracle' } })}
      isPaid={({ agent }) => agent.kind === 'llm'}
      pairing="All agents play the same tasks, so they compare fairly."
    >
      {#snippet fields(arm, index)}
        <ArmFields
          bind:arm={() => arm, (edited) => (draft.arms[index] = edited)}
          {keys}
          hasModes={draft.world === 'tool_dag_b'}
        />
      {/snippet}
    </ArmList>
    <section class="card stack">
      <h2>What it plays</h2>
      <DesignFields bind:draft />
    </section>
  </div>
  <Launch
    specOf={() => specOfDraft(draft)}
    bind:caps={draft}
    {keys}
    isPaid={usesModel(draft)}
    extremes="from winning by the shortest plans to using every step"
  />
</div>
