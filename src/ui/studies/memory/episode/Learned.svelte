<script lang="ts">
  import { tierOf, type Delta } from '../../../../engine/core/schema/entry';
  import type { Lesson } from '../../../../engine/core/schema/lesson';
  import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
  import Notice from '../../../parts/Notice.svelte';
  import { decimal } from '../wording';
  import EstimateTable from './EstimateTable.svelte';

  let { world, lesson }: { world: ScienceId; lesson: Lesson } = $props();
  const { observed, held, reliability, rejected, deltas } = $derived(lesson);

  function describe(delta: Delta): [verb: string, id: string, text: string] {
    switch (delta.op) {
      case 'add':
        return ['added', delta.entry.id, delta.entry.text];
      case 'update':
        return ['rewritten', delta.id, delta.text];
      case 'credit':
        return ['credited', delta.id, `+${delta.helpful} helpful, +${delta.harmful} harmful`];
      case 'retire':
        return ['retired', delta.id, ''];
    }
  }
</script>

<section class="card stack">
  <h2>What the memory learned</h2>
  {#if rejected}<Notice><span class="fault">✕ Rejected.</span> {rejected}</Notice>{/if}
  {#if reliability}
    <p class="small">
      <span class="tag">{tierOf(reliability.value)} {decimal(reliability.value)}</span>
      {reliability.reason}
    </p>
  {/if}
  <EstimateTable {world} columns={{ Observed: observed, 'Held after': held }} />
  {#if deltas.length > 0}
    <div class="stack tight">
      <h3>Changes to its entries</h3>
      {#each deltas.map(describe) as [verb, id, text], place (place)}
        <p class="small"><span class="tag">{verb}</span> <code class="muted">{id}</code> {text}</p>
      {/each}
    </div>
  {:else if Object.keys({ ...observed, ...held }).length === 0}
    <p class="small muted">Nothing.</p>
  {/if}
</section>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
