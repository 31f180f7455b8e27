<script lang="ts">
  import type { Snippet } from 'svelte';
  import { POLICIES } from '../../../../engine/studies/memory/schema/arm';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import ModelFields from '../../../forms/ModelFields.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import { AGENTS } from '../wording';
  import { isBayesian, isControl, usesModel, type AgentDraft } from './arm-draft';

  interface Props {
    agent: AgentDraft;
    keys: KeyDrafts;
    /** A scenario sets the policy. */
    hasScenario?: boolean;
    onKind?(): void;
    /** Goes after the choice of agent. */
    children?: Snippet;
  }
  let { agent = $bindable(), keys, hasScenario = false, onKind, children }: Props = $props();

  const DRIVERS = { simulated: 'A script (simulated, no key)', model: 'A language model' };
  const policies = $derived({
    '': usesModel(agent) ? 'The model chooses' : 'The default script',
    informative: 'Informative',
    steady: 'Steady',
    cycler: 'Cycler',
    repeating: 'Repeating',
    learned: 'Learned',
  });

  function chooseKind(kind: AgentDraft['kind']): void {
    agent.kind = kind;
    onKind?.();
  }
</script>

<div class="fields">
  <Select label="Agent" options={AGENTS} bind:value={() => agent.kind, chooseKind} />
  {#if !isControl(agent) && agent.kind !== 'ace'}
    <Select label="Driven by" options={DRIVERS} bind:value={agent.driver} />
  {/if}
  {@render children?.()}
</div>
{#if usesModel(agent)}<ModelFields bind:model={agent.model} {keys} />{/if}
{#if isBayesian(agent) || usesModel(agent)}
  <details>
    <summary>More agent settings</summary>
    <div class="stack">
      <div class="fields">
        {#if isBayesian(agent) && !hasScenario}
          <Select
            label="Experiments"
            options={policies}
            hint={agent.policy && `${POLICIES[agent.policy]}.`}
            bind:value={agent.policy}
          />
        {/if}
        {#if agent.kind === 'simple-world-model'}
          <NumberInput
            label="Prior strength"
            hint="The weight of remembered evidence. At 1, it counts as much as what the agent sees now."
            name="priorStrength"
            bind:value={agent.priorStrength}
          />
        {/if}
        {#if usesModel(agent)}
          <NumberInput
            label="Output cap, tokens"
            placeholder="default"
            name="maxOutputTokens"
            bind:value={agent.maxOutputTokens}
          />
        {/if}
      </div>
      {#if isBayesian(agent) && usesModel(agent)}
        <Checkbox
          label="Show the model the answer that its belief implies"
          bind:checked={() => agent.seesAnswer ?? false, (on) => (agent.seesAnswer = on)}
        />
      {/if}
      {#if agent.kind === 'actor' && usesModel(agent)}
        <Checkbox
          label="First ask the model what it expects the parameters to be"
          bind:checked={() => agent.modelPriors ?? false, (on) => (agent.modelPriors = on)}
        />
      {/if}
    </div>
  </details>
{/if}
