<!-- @component A labelled control. Spread the attributes that it hands over onto the control. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Explained from '../parts/Explained.svelte';

  interface Props {
    label: string;
    hint?: string;
    children: Snippet<[{ id: string; 'aria-describedby': string | undefined }]>;
  }
  let { label, hint, children }: Props = $props();
  const id = $props.id();
</script>

<div class="stack tight">
  <label for={id}>{label}</label>
  {@render children({ id, 'aria-describedby': hint && `${id}-hint` })}
  {#if hint}<p class="small muted" id="{id}-hint"><Explained text={hint} /></p>{/if}
</div>

<style>
  div:global([data-fault])::after {
    content: attr(data-fault);
    color: var(--fault);
    font-size: var(--small);
  }

  label {
    font-size: var(--small);
    font-weight: 550;
  }
</style>
