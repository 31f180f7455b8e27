<!--
@component A number, with a point or a comma as its decimal mark. A native number field would drop
the comma of "0,50" and make it fifty. What is no clear number stays text, for the schema to refuse.
-->
<script lang="ts">
  import Input from './Input.svelte';

  interface Props {
    label: string;
    name?: string;
    hint?: string;
    placeholder?: string;
    value: number | string | undefined;
  }
  let { value = $bindable(), ...rest }: Props = $props();

  let typed = $state('');

  function read(text: string): Props['value'] {
    const trimmed = text.trim();
    const isPlain =
      /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(trimmed) && !/^[1-9]\d{0,2},\d{3}$/.test(trimmed);
    return isPlain ? Number(trimmed.replace(',', '.')) : trimmed || undefined;
  }
</script>

<Input
  inputmode="decimal"
  bind:value={
    () => (read(typed) === value ? typed : String(value ?? '')),
    (text) => (value = read((typed = text)))
  }
  {...rest}
/>
