<!-- @component Any number of choices from a list. They are kept in the list's order. -->
<script lang="ts" generics="Value extends string">
  import Explained from '../parts/Explained.svelte';
  import Checkbox from './Checkbox.svelte';

  interface Props {
    label: string;
    hint?: string;
    options: [value: Value, title: string][];
    chosen: Value[];
  }
  let { label, hint, options, chosen = $bindable() }: Props = $props();

  function set(changed: Value, isOn: boolean | undefined): void {
    chosen = options
      .map(([value]) => value)
      .filter((value) => (value === changed ? isOn : chosen.includes(value)));
  }
</script>

<fieldset>
  <legend>{label}</legend>
  <div class={{ many: options.length > 8 }}>
    {#each options as [value, title] (value)}
      <Checkbox
        label={title}
        bind:checked={() => chosen.includes(value), (isOn) => set(value, isOn)}
      />
    {/each}
  </div>
  {#if hint}<p class="small muted"><Explained text={hint} /></p>{/if}
</fieldset>

<style>
  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }

  legend {
    padding: 0;
    font-size: var(--small);
    font-weight: 550;
  }

  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 1.25rem;
    margin-block: 0.25rem;
  }

  .many {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8rem, 1fr));
    column-gap: 0.5rem;
  }
</style>
