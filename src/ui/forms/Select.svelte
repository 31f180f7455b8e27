<script lang="ts" generics="Value extends string">
  import Field from './Field.svelte';

  interface Props {
    label: string;
    hint?: string;
    value: Value;
    /** The text of each option, or its title with the hint to show while it is chosen. */
    options: Record<Value, string | { title: string; hint?: string }>;
  }
  let { label, hint, value = $bindable(), options }: Props = $props();

  const chosen = $derived<Props['options'][Value] | undefined>(options[value]);
</script>

<Field {label} hint={hint ?? (typeof chosen === 'object' ? chosen.hint : undefined)}>
  {#snippet children(control)}
    <select bind:value {...control}>
      {#each Object.entries<Props['options'][Value]>(options) as [name, option] (name)}
        <option value={name}>{typeof option === 'string' ? option : option.title}</option>
      {/each}
    </select>
  {/snippet}
</Field>
