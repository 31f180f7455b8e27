<script lang="ts">
  import {
    MEMORIES_OF,
    SCENARIOS,
    type MemoryKind,
  } from '../../../../engine/studies/memory/schema/arm';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import Select from '../../../forms/Select.svelte';
  import { MEMORIES } from '../wording';
  import AgentFields from './AgentFields.svelte';
  import { isBayesian, usesModel, type ArmDraft } from './arm-draft';
  import MemoryFields from './MemoryFields.svelte';

  interface Props {
    arm: ArmDraft;
    keys: KeyDrafts;
    hasTransfer: boolean;
  }
  let { arm = $bindable(), keys, hasTransfer }: Props = $props();

  const usable = $derived(MEMORIES_OF[arm.agent.kind]);
  const memories = $derived(
    Object.fromEntries(usable.map((kind) => [kind, MEMORIES[kind].title])) as Record<
      MemoryKind,
      string
    >,
  );
</script>

<AgentFields
  bind:agent={arm.agent}
  {keys}
  hasScenario={arm.scenario !== '' && !hasTransfer}
  onKind={() => (arm.memory.kind = usable[0])}
>
  <Input label="Name" placeholder="optional" name="name" bind:value={arm.name} />
</AgentFields>
<div class="fields">
  {#if usable.length > 1}
    <Select
      label="Memory"
      options={memories}
      hint={MEMORIES[arm.memory.kind].hint}
      bind:value={arm.memory.kind}
    />
  {/if}
  {#if isBayesian(arm.agent) && !hasTransfer}
    <Select
      label="Scenario"
      options={{ '': 'None', ...SCENARIOS }}
      hint={arm.scenario ? SCENARIOS[arm.scenario].summary : 'A scenario scripts the experiments.'}
      bind:value={arm.scenario}
    />
  {/if}
</div>
{#if arm.memory.kind !== 'none'}
  {#if hasTransfer}
    <Checkbox
      label="Practise in the world that it is tested in, and keep everything"
      bind:checked={arm.learnsInTarget}
    />
  {/if}
  <MemoryFields bind:memory={arm.memory} isSimulated={!usesModel(arm.agent)} />
{/if}
