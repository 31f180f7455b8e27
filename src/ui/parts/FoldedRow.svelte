<!-- @component One member of a numbered list, on a line that opens. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    place: number;
    name: string;
    detail: string;
    open: boolean;
    children: Snippet;
  }
  let { place, name, detail, open = $bindable(), children }: Props = $props();
</script>

<details bind:open>
  <summary>
    <span class="muted place">{place}</span>
    {name}&ensp;<span class="small muted detail">{detail}</span>
  </summary>
  {#if open}<div class="stack opened">{@render children()}</div>{/if}
</details>

<style>
  details {
    border-top: 1px solid var(--line);
  }

  summary {
    overflow: hidden;
    padding-block: 0.375rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .place {
    display: inline-block;
    width: 1.5rem;
    font-variant-numeric: tabular-nums;
  }

  .place,
  .detail {
    font-weight: 400;
  }

  .opened {
    padding-bottom: 1rem;
  }
</style>
