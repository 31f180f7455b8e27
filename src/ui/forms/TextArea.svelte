<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import Field from './Field.svelte';

  type Props = HTMLTextareaAttributes & { label: string; hint?: string };
  let { label, hint, value = $bindable(), ...rest }: Props = $props();
</script>

<Field {label} {hint}>
  {#snippet children(control)}<textarea bind:value {...control} {...rest}></textarea>{/snippet}
</Field>
