<!-- @component A form's fields beside what they will cost and the start button, with the keys that both use. -->
<script lang="ts">
  import { untrack, type ComponentProps, type Snippet } from 'svelte';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import Launch from './Launch.svelte';

  interface Props extends Omit<ComponentProps<typeof Launch>, 'keys'> {
    isTrusted: boolean;
    fields: Snippet<[KeyDrafts]>;
  }
  let { caps = $bindable(), isTrusted, fields, ...launch }: Props = $props();

  const keys = new KeyDrafts(untrack(() => isTrusted));
</script>

<div class="split">
  <div class="stack">{@render fields(keys)}</div>
  <Launch bind:caps {keys} {...launch} />
</div>
