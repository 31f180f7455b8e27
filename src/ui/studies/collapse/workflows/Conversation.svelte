<!-- @component What the user of a task does, and the rules that its requests obey or break. -->
<script lang="ts">
  import { toolsOfRule } from '../../../../engine/gate/schema/rules';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import type { WorkflowDraft } from './draft';

  let { draft = $bindable() }: { draft: WorkflowDraft } = $props();

  function removeRule(index: number): void {
    draft.rules?.splice(index, 1);
    if (draft.rules?.length === 0) draft.declined = undefined;
  }
</script>

<section class="card stack">
  <h2>The conversation</h2>
  {#if draft.version === 1}
    <p class="small muted">
      This is a version 1 workflow, whose requests are lists of conditions. Version 2 has sentences,
      typed arguments, rules and amendments, and so makes other tasks.
    </p>
    <div><button onclick={() => (draft.version = 2)}>Switch to version 2</button></div>
  {:else}
    <p class="small muted">
      Each is a share from 0 to 1. With amendments or changes, requests wait over several messages,
      and the agent has to keep track of them.
    </p>
    <div class="fields">
      <NumberInput
        label="Requests to decline"
        hint="They break a rule."
        placeholder="0"
        bind:value={draft.declined}
      />
      <NumberInput
        label="Requests amended"
        hint="The user has a change of mind."
        placeholder="0"
        bind:value={draft.amended}
      />
      <NumberInput
        label="Changes per record"
        hint="Renamed, merged or moved."
        placeholder="0"
        bind:value={draft.changes}
      />
    </div>
    <h3>Rules</h3>
    {#each draft.rules ?? [] as rule, index (rule.id)}
      <div class="rule small">
        <div>
          <p>{rule.message}</p>
          <p class="muted">{toolsOfRule(rule).join(', ')}</p>
        </div>
        <button class="link small" aria-label="Remove {rule.id}" onclick={() => removeRule(index)}>
          Remove
        </button>
      </div>
    {:else}
      <p class="small">There are none, so a task may ask for a write that your policy forbids.</p>
    {/each}
    <p class="small muted">Add or change rules with Edit as YAML, as in a rules file.</p>
  {/if}
</section>

<style>
  .rule {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: start;
    gap: 1rem;
    overflow-wrap: anywhere;
  }
</style>
