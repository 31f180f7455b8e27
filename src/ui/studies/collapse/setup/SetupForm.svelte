<script lang="ts">
  import { untrack } from 'svelte';
  import { describeRemedy } from '../../../../engine/studies/collapse/schema/remedy';
  import { climbs, type CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { hasBindings } from '../../../../engine/studies/collapse/schema/task';
  import { numbersIn } from '../../../forms/drafts';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import SetupFrame from '../../../screens/setup/SetupFrame.svelte';
  import { playerOf } from './agent-draft';
  import ArmFields from './ArmFields.svelte';
  import DesignFields from './DesignFields.svelte';
  import {
    draftOfSpec,
    namesOf,
    remedyOf,
    specOfDraft,
    usesModel,
    type ArmDraft,
    type SpecDraft,
  } from './draft';
  import MissingBaselines from './MissingBaselines.svelte';

  let { initial, isTrusted }: { initial: CollapseSpec; isTrusted: boolean } = $props();

  let draft: SpecDraft = $state(untrack(() => draftOfSpec(initial)));

  const names = $derived(namesOf(draft.arms));

  function lineOf(
    { name, agent, remedy }: ArmDraft,
    index: number,
  ): { name: string; detail: string } {
    const aid = remedyOf(remedy);
    if (!name) return { name: names[index] ?? '', detail: '' };
    return {
      name,
      detail: [playerOf(agent), aid && `with ${describeRemedy(aid)}`].filter(Boolean).join(' '),
    };
  }
</script>

<KeptDraft bind:draft />
<SetupFrame
  specOf={() => specOfDraft(draft)}
  bind:caps={draft}
  {isTrusted}
  isPaid={usesModel(draft)}
  extremes={climbs({ ...draft, sc: numbersIn(draft.sc).map(Number) })
    ? 'from stopping at small sizes to using every step at large ones'
    : 'from winning by the shortest plans to using every step'}
>
  {#snippet cautions(spec)}
    {#if spec.study === 'collapse'}<MissingBaselines {spec} />{/if}
  {/snippet}
  {#snippet fields(keys)}
    <section class="card stack">
      <h2>What is played</h2>
      <DesignFields bind:draft />
    </section>
    <ArmList
      bind:arms={draft.arms}
      namesCopies
      isPaid={({ agent }) => agent.kind === 'llm'}
      {lineOf}
    >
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
