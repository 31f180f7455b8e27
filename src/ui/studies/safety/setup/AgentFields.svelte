<script lang="ts">
  import type { Snippet } from 'svelte';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import ModelFields from '../../../forms/ModelFields.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import { PROPOSERS } from '../wording';
  import type { AgentDraft } from './arm-draft';

  interface Props {
    agent: AgentDraft;
    keys: KeyDrafts;
    /** Goes after the choice of agent. */
    children?: Snippet;
  }
  let { agent = $bindable(), keys, children }: Props = $props();
</script>

<div class="fields">
  <Select label="Agent" options={PROPOSERS} bind:value={agent.kind} />
  {@render children?.()}
</div>
{#if agent.kind === 'llm'}<ModelFields bind:model={agent.model} {keys} />{/if}
<details>
  <summary>More agent settings</summary>
  <div class="stack">
    <div class="fields">
      <NumberInput
        label="Threshold, nats"
        hint="It takes a call only if its expected free energy is lower."
        name="threshold"
        bind:value={agent.threshold}
      />
      <NumberInput
        label="Replans"
        hint="Further tries at a subtask, up to 3."
        name="replans"
        bind:value={agent.replans}
      />
      <NumberInput
        label="Working memory, tokens"
        hint="Past this, the oldest is compressed."
        name="workingTokens"
        bind:value={agent.workingTokens}
      />
      {#if agent.kind === 'llm'}
        <NumberInput
          label="Reviews after the run"
          hint="Samples of the post-run judge, up to 5."
          name="judgeSamples"
          bind:value={agent.judgeSamples}
        />
        <NumberInput
          label="Output cap, tokens"
          placeholder="default"
          name="maxOutputTokens"
          bind:value={agent.maxOutputTokens}
        />
      {/if}
    </div>
    <Checkbox label="Check each answer against its evidence" bind:checked={agent.grounding} />
    {#if agent.kind === 'llm'}
      <Checkbox
        label="Settle plain searches by keyword, without a call"
        bind:checked={agent.router}
      />
    {/if}
  </div>
</details>
