<!-- @component A form's fields beside what they will cost and the start button, with the keys that both use. -->
<script lang="ts">
  import { untrack, type ComponentProps, type Snippet } from 'svelte';
  import { getCarried } from '../../forms/carried';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import Launch from './Launch.svelte';

  interface Props extends Omit<ComponentProps<typeof Launch>, 'keys' | 'form'> {
    isTrusted: boolean;
    fields: Snippet<[KeyDrafts]>;
  }
  let { caps = $bindable(), isTrusted, fields, ...launch }: Props = $props();

  const keys = getCarried()?.keys ?? new KeyDrafts(untrack(() => isTrusted));
  let form = $state<HTMLElement>();
</script>

<div class="split" bind:this={form}>
  <!-- The caps are part of the draft, so a draft that is replaced gets fresh fields. -->
  <div class="stack">
    {#key caps}{@render fields(keys)}{/key}
  </div>
  <Launch bind:caps {keys} {form} {...launch} />
</div>
