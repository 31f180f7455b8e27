<script lang="ts">
  import type { Caps } from '../../engine/schema/spec';
  import Input from './Input.svelte';

  let { caps = $bindable() }: { caps: Caps } = $props();
</script>

<div class="fields caps">
  <Input label="Spending cap, $" type="number" bind:value={caps.budgetUsd} />
  <Input label="Token cap" type="number" placeholder="none" bind:value={caps.budgetTokens} />
</div>

<style>
  .caps {
    grid-template-columns: 1fr 1fr;
  }
</style>
