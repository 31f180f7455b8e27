<script lang="ts">
  import Input from '../../../forms/Input.svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import AgentFields from './AgentFields.svelte';
  import { MODES, MUTATIONS, NOISES } from './conditions';
  import type { ArmDraft } from './draft';
  import RemedyFields from './RemedyFields.svelte';

  let {
    arm = $bindable(),
    keys,
    hasModes,
  }: { arm: ArmDraft; keys: KeyDrafts; hasModes: boolean } = $props();
  const AS_RUN = { '': 'As for the run' };
</script>

<AgentFields bind:agent={arm.agent} {keys}>
  <Input label="Name" placeholder="optional" name="name" bind:value={arm.name} />
</AgentFields>
{#if hasModes || arm.remedy.kind}<RemedyFields bind:remedy={arm.remedy} />{/if}
<details>
  <summary>Conditions for this arm alone</summary>
  <div class="fields">
    <Select label="What it sees" options={{ ...AS_RUN, ...NOISES }} bind:value={arm.noise} />
    <Select
      label="Its world changes"
      options={{ ...AS_RUN, ...MUTATIONS }}
      bind:value={arm.mutation}
    />
    <NumberInput
      label="Its steps"
      placeholder="as for the run"
      name="maxSteps"
      bind:value={arm.maxSteps}
    />
    {#if hasModes}<Select
        label="Its wrong inputs"
        options={{ ...AS_RUN, ...MODES }}
        bind:value={arm.mode}
      />{/if}
  </div>
</details>
