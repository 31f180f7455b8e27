<!-- @component A field for each argument that a tool declares. -->
<script lang="ts">
  import { own } from '../../../../engine/core/schema/json';
  import { TOOLS } from '../../../../engine/studies/safety/schema/tools';
  import Input from '../../../forms/Input.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import TextArea from '../../../forms/TextArea.svelte';

  interface Props {
    tool: string;
    /** An optional argument that is left blank is undefined. */
    args: Record<string, string | number | undefined>;
  }
  let { tool, args = $bindable() }: Props = $props();
</script>

{#each Object.entries(own(TOOLS, tool)?.args ?? {}) as [declared, role] (declared)}
  {const name = $derived(declared.replace('?', ''))}
  {const blank = $derived(name === declared ? '' : undefined)}
  {const Text = $derived(['body', 'content', 'text'].includes(name) ? TextArea : Input)}
  {#if role === 'amount'}
    <NumberInput label={name} bind:value={args[name]} />
  {:else}
    <Text
      label={name}
      placeholder={blank ?? 'optional'}
      bind:value={() => args[name] ?? '', (text) => (args[name] = String(text) || blank)}
    />
  {/if}
{/each}
