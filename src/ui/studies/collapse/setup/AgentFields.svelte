<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import ModelFields from '../../../forms/ModelFields.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import type { AgentDraft } from './agent-draft';
  import HarnessFields from './HarnessFields.svelte';

  interface Props {
    agent: AgentDraft;
    keys: KeyDrafts;
    /** Goes beside the choice of agent. */
    children?: Snippet;
  }
  let { agent = $bindable(), keys, children }: Props = $props();

  const KINDS = {
    llm: { title: 'A language model', hint: 'Called with your own key, from this browser.' },
    bounded: {
      title: 'Bounded memory (simulated)',
      hint: 'Plays well, but holds only so many facts.',
    },
    oracle: { title: 'Oracle (simulated control)', hint: 'Sees the truth, and must win.' },
    idle: { title: 'Idle (simulated control)', hint: 'Does nothing, and must lose.' },
    'by-type': {
      title: 'By type alone (simulated control)',
      hint: 'For ToolDAG-B: must lose among decoys.',
    },
    random: { title: 'Random (simulated control)', hint: 'Shows what chance achieves.' },
  };
</script>

<div class="fields">
  <Select label="Agent" options={KINDS} bind:value={agent.kind} />
  {@render children?.()}
</div>
{#if agent.kind === 'bounded'}
  <div class="fields">
    <NumberInput
      label="Capacity"
      hint="Facts held at once."
      name="capacity"
      bind:value={agent.capacity}
    />
    <NumberInput
      label="Mix-ups"
      hint="The chance, from 0 to 1, that a forgotten fact corrupts a similar one."
      name="mixups"
      bind:value={agent.mixups}
    />
  </div>
{:else if agent.kind === 'llm'}
  <ModelFields
    bind:model={agent.model}
    {keys}
    kind={{
      loop: agent.loop,
      maxOutputTokens:
        typeof agent.maxOutputTokens === 'number' ? agent.maxOutputTokens : undefined,
    }}
  />
  <HarnessFields bind:agent />
{/if}
