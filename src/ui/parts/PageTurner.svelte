<script lang="ts">
  import { whole } from '../wording';

  let {
    offset = $bindable(),
    size,
    total,
  }: { offset: number; size: number; total: number } = $props();

  const last = $derived(Math.floor((total - 1) / size) * size);
</script>

{#if total > size}
  <div class="row apart">
    <span class="small muted">{offset + 1}–{Math.min(total, offset + size)} of {whole(total)}</span>
    <div class="row">
      <button disabled={offset === 0} onclick={() => (offset = 0)}>First</button>
      <button disabled={offset === 0} onclick={() => (offset -= size)}>Previous</button>
      <button disabled={offset === last} onclick={() => (offset += size)}>Next</button>
      <button disabled={offset === last} onclick={() => (offset = last)}>Last</button>
    </div>
  </div>
{/if}
