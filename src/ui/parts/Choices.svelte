<!-- @component A few links, of which one is in force. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import Explained from './Explained.svelte';

  interface Props {
    label: string;
    /** Shown before the links. */
    lead?: string;
    options: Iterable<Value>;
    current: NoInfer<Value> | undefined;
    hrefOf(value: NoInfer<Value>): string;
    textOf?(value: NoInfer<Value>): string;
    /** Goes after the links. */
    children?: Snippet;
  }
  let { label, lead, options, current, hrefOf, textOf = String, children }: Props = $props();
</script>

<nav class="row small" aria-label={label}>
  {#if lead}<span><Explained text={lead} /></span>{/if}
  {#each options as value (value)}
    <a class="button compact" href={hrefOf(value)} aria-current={value === current}>
      {textOf(value)}
    </a>
  {/each}
  {@render children?.()}
</nav>
