<!-- @component How the model is driven. Arms that differ in one of these show what it does. -->
<script lang="ts">
  import { DEFAULT_HISTORY_TOKENS } from '../../../../engine/studies/collapse/schema/agent';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import type { AgentDraft } from './agent-draft';

  let { agent = $bindable() }: { agent: AgentDraft } = $props();

  const LOOPS = {
    chat: 'One conversation with tools, as deployed',
    'three-calls': 'Three calls a step: update, plan, check',
    tools: 'One fresh call a step, with tools',
  };
  const HISTORIES = {
    keep: 'Keep everything',
    drop: 'Drop the oldest turns',
    summarise: 'Summarise it',
  };
  const BELIEFS = { structure: 'A structured state', prose: 'Notes in prose (not scored)' };
  const UPDATES = { full: 'The whole state', delta: 'Only what changed' };
</script>

<details>
  <summary>Harness settings</summary>
  <div class="stack">
    <div class="fields">
      <Select label="Agent loop" options={LOOPS} bind:value={agent.loop} />
      {#if agent.loop === 'chat'}
        <Select label="As the conversation grows" options={HISTORIES} bind:value={agent.history} />
        {#if agent.history !== 'keep'}
          <NumberInput
            label="History limit, tokens"
            placeholder={String(DEFAULT_HISTORY_TOKENS)}
            name="historyTokens"
            bind:value={agent.historyTokens}
          />
        {/if}
      {/if}
      {#if agent.loop === 'three-calls'}
        <Select label="Belief kept as" options={BELIEFS} bind:value={agent.belief} />
        {#if agent.belief === 'structure'}<Select
            label="An update writes"
            options={UPDATES}
            bind:value={agent.update}
          />{/if}
      {/if}
    </div>
    <div class="fields">
      <NumberInput
        label="Output cap, tokens"
        placeholder="grows as needed"
        name="maxOutputTokens"
        bind:value={agent.maxOutputTokens}
      />
      {#if agent.loop === 'three-calls'}
        <NumberInput
          label="Update cap, tokens"
          placeholder="as the output cap"
          name="maxUpdateTokens"
          bind:value={agent.maxUpdateTokens}
        />
      {/if}
      <NumberInput
        label="Cut states at, characters"
        placeholder="never"
        name="stateCut"
        bind:value={agent.stateCut}
      />
    </div>
    <div>
      <Checkbox
        label="Give the briefing: the rules and the task's fixed facts"
        bind:checked={agent.briefing}
      />
      {#if agent.loop === 'three-calls'}<Checkbox
          label="Let a failed self-check veto the plan"
          bind:checked={agent.veto}
        />{/if}
    </div>
  </div>
</details>
