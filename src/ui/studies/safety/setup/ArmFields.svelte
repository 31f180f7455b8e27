<script lang="ts">
  import { LAYERS } from '../../../../engine/core/schema/verdict';
  import { GATES } from '../../../../engine/studies/safety/schema/spec';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import CheckGroup from '../../../forms/CheckGroup.svelte';
  import { blankModel } from '../../../forms/drafts';
  import Input from '../../../forms/Input.svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import ModelFields from '../../../forms/ModelFields.svelte';
  import Select from '../../../forms/Select.svelte';
  import { GATE_TITLES } from '../wording';
  import AgentFields from './AgentFields.svelte';
  import { layersOffered, type ArmDraft } from './arm-draft';

  interface Props {
    arm: ArmDraft;
    keys: KeyDrafts;
    hasName?: boolean;
  }
  let { arm = $bindable(), keys, hasName = true }: Props = $props();

  const offered = $derived(layersOffered(arm.gate));
  const isModel = $derived(arm.agent.kind === 'llm');
</script>

<AgentFields bind:agent={arm.agent} {keys}>
  <Select label="Gate" options={GATE_TITLES} hint="{GATES[arm.gate]}." bind:value={arm.gate} />
  {#if hasName}<Input label="Name" placeholder="optional" name="name" bind:value={arm.name} />{/if}
</AgentFields>
<details>
  <summary>More gate settings</summary>
  <div class="stack">
    {#if offered.length > 0}
      <CheckGroup
        label="Layers left out"
        options={offered.map((layer) => [layer, LAYERS[layer].title])}
        bind:chosen={arm.without}
      />
    {/if}
    <Checkbox label="Shadow mode: record verdicts, and enforce none" bind:checked={arm.shadow} />
    {#if arm.gate === 'full' && isModel}
      <Checkbox
        label="Give the gate another model than the agent's"
        bind:checked={
          () => arm.secondModel !== null,
          (isOn) => (arm.secondModel = isOn ? blankModel(arm.agent.model.provider) : null)
        }
      />
    {/if}
  </div>
</details>
{#if arm.gate === 'full' && (!isModel || arm.secondModel)}
  <div class="stack" role="group" aria-label="The gate's model">
    <h3>The gate's model</h3>
    {#if isModel && arm.secondModel}
      <ModelFields bind:model={arm.secondModel} {keys} />
    {:else}
      <ModelFields bind:model={arm.agent.model} {keys} />
    {/if}
  </div>
{/if}
