<script lang="ts">
  import { REMEDIES } from '../../../../engine/studies/collapse/schema/remedy';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import type { RemedyDraft } from './draft';

  let { remedy = $bindable() }: { remedy: RemedyDraft } = $props();
</script>

<div class="fields">
  <Select
    label="Remedy"
    options={{ '': 'None', ...REMEDIES }}
    hint={remedy.kind
      ? REMEDIES[remedy.kind].summary
      : 'To measure one, play the same agent with it and without.'}
    bind:value={remedy.kind}
  />
  {#if remedy.kind === 'regrounding'}
    <NumberInput label="Actions between looks" name="every" bind:value={remedy.every} />
  {:else if remedy.kind === 'playbook'}
    <NumberInput
      label="Practice episodes"
      hint="Paid for, and counted in no rate."
      name="practice"
      bind:value={remedy.practice}
    />
  {:else if remedy.kind === 'slicing'}
    <NumberInput
      label="Safe load"
      hint={remedy.exponent
        ? `The most SC × DD^${remedy.exponent} in a slice.`
        : 'The most things to track in one slice. Use a size that an earlier run found safe.'}
      name="safeLoad"
      bind:value={remedy.safeLoad}
    />
    <NumberInput
      label="Exponent of DD"
      placeholder="0"
      hint="Above 0, more conditions get smaller slices."
      name="exponent"
      bind:value={remedy.exponent}
    />
  {:else if remedy.kind === 'token-slicing'}
    <NumberInput label="Tokens in a slice" name="tokenCap" bind:value={remedy.tokenCap} />
  {/if}
</div>
