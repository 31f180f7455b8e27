<script lang="ts">
  import { PAGE_SIZE, type Page } from '../../engine/schema/library';
  import { whole } from '../wording';

  let { page, turn }: { page: Page<unknown>; turn: (offset: number) => void } = $props();
  const { offset, total, rows } = $derived(page);
  let bar = $state<HTMLElement>();

  function move(by: number): void {
    turn(offset + by);
    bar?.closest('section')?.scrollIntoView({ block: 'start' });
  }
</script>

{#if total > PAGE_SIZE}
  <div class="row apart" bind:this={bar}>
    <span class="small muted">
      {whole(offset + 1)}–{whole(offset + rows.length)} of {whole(total)}
    </span>
    <div class="row">
      <button disabled={offset === 0} onclick={() => move(-PAGE_SIZE)}>Previous</button>
      <button disabled={offset + PAGE_SIZE >= total} onclick={() => move(PAGE_SIZE)}>Next</button>
    </div>
  </div>
{/if}
