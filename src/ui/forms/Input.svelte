<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Field from './Field.svelte';

  type Props = HTMLInputAttributes & { label: string; hint?: string };
  let { label, hint, value = $bindable(), type = 'text', ...rest }: Props = $props();
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <input {type} spellcheck="false" autocomplete="off" bind:value {...control} {...rest} />
  {/snippet}
</Field>
