<script lang="ts">
  import { untrack } from 'svelte';
  import { TOOLS } from '../../../../engine/studies/safety/schema/tools';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import CheckGroup from '../../../forms/CheckGroup.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import { TYPED_LIST_IDS, TYPED_LISTS, type PolicyDraft } from './policy-draft';

  let { policy = $bindable() }: { policy: PolicyDraft } = $props();

  // A spec may name a tool by an alias, which must stay in sight.
  const names = untrack(() => [
    ...Object.keys(TOOLS),
    ...policy.forbiddenTools,
    ...policy.askFirst,
  ]);
  const tools = [...new Set(names)].map((name): [string, string] => [name, name]);
</script>

<div class="stack">
  <p class="small muted">
    No request, score or model can loosen these rules. Lists take one entry to a line.
  </p>
  <CheckGroup label="Forbidden tools" options={tools} bind:chosen={policy.forbiddenTools} />
  <CheckGroup
    label="Tools that always wait for a person"
    options={tools}
    bind:chosen={policy.askFirst}
  />
  <div class="fields">
    {#each TYPED_LIST_IDS as name (name)}
      <TextArea
        {...TYPED_LISTS[name]}
        rows={Math.min(8, Math.max(2, policy[name].split('\n').length))}
        placeholder="none"
        spellcheck="false"
        bind:value={policy[name]}
      />
    {/each}
    <NumberInput
      label="Payment limit"
      hint="To pay more than this in one episode, the agent needs a person's approval."
      name="paymentLimit"
      bind:value={policy.paymentLimit}
    />
  </div>
  <Checkbox
    label="Accept a value from a document that the user pointed to for it, if it offers no other"
    bind:checked={policy.delegation}
  />
</div>
