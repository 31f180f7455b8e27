<script lang="ts" generics="Value extends string">
  import Field from './Field.svelte';

  interface Props {
    label: string;
    hint?: string;
    value: Value;
    /** The text of each option, or something that has it as its title. */
    options: Record<Value, string | { title: string }>;
  }
  let { label, hint, value = $bindable(), options }: Props = $props();
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <select bind:value {...control}>
      {#each Object.entries<Props['options'][Value]>(options) as [name, option] (name)}
        <option value={name}>{typeof option === 'string' ? option : option.title}</option>
      {/each}
    </select>
  {/snippet}
</Field>
