<script lang="ts">
  import type { Caps } from '../../engine/models/schema/ledger';
  import NumberInput from './NumberInput.svelte';

  let { caps = $bindable() }: { caps: Caps } = $props();
</script>

<div class="fields caps">
  <NumberInput label="Spending cap, $" name="budgetUsd" bind:value={caps.budgetUsd} />
  <NumberInput
    label="Token cap"
    placeholder="none"
    name="budgetTokens"
    bind:value={caps.budgetTokens}
  />
</div>

<style>
  .caps {
    grid-template-columns: 1fr 1fr;
  }
</style>
