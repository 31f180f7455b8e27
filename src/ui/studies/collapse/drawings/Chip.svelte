<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Standing } from './compare';

  interface Props {
    name: string;
    /** A ghost is believed to be here, and is not. */
    standing: Standing | 'ghost';
    /** How it really is. */
    detail?: string;
    /** What the belief has instead. */
    note?: string;
    children?: Snippet;
  }
  let { name, standing, detail = '', note = '', children }: Props = $props();
  const MARKS = { right: '', unknown: '?', wrong: '≠', ghost: '+' };
</script>

<div class="chip {standing}">
  <div>
    {#if MARKS[standing]}<b>{MARKS[standing]}</b>{/if}
    <span class="name">{name}</span>
    {#if detail}<span class="muted">{detail}</span>{/if}
  </div>
  {#if note}<div class="note">{note}</div>{/if}
  {@render children?.()}
</div>

<style>
  .chip {
    display: grid;
    align-content: start;
    gap: 0.2rem;
    min-width: 0;
    padding: 0.2rem 0.45rem;
    border: 1px solid var(--line-strong);
    border-radius: 6px;
    background: var(--surface);
    color: var(--ink);
    font-size: 0.75rem;
    line-height: 1.4;
    overflow-wrap: anywhere;
  }

  .name {
    font-weight: 550;
  }

  .unknown {
    border-style: dashed;
    background: var(--sunken);
    color: var(--muted);
  }

  .wrong,
  .ghost {
    border-color: var(--fault);
  }

  .wrong {
    background: var(--fault-wash);
  }

  .ghost {
    border-style: dotted;
    background: none;
    color: var(--fault);
    font-style: italic;
  }

  .wrong > div > b,
  .wrong > .note {
    color: var(--fault);
  }
</style>
