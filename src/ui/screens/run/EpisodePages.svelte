<!-- @component A paged table of a run's episodes. Key it by its filter, so that a new one starts on page one. -->
<script lang="ts" generics="Summary extends EpisodeSummary">
  import type { Snippet } from 'svelte';
  import type { EpisodeSummary } from '../../../engine/schema/episode';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { whole } from '../../wording';

  interface Props {
    id: string;
    filter: Parameters<typeof lab.episodePage>[1];
    size: number;
    /** Whether it scrolls into view once loaded, as it should when a figure led here. */
    reveals: boolean;
    heading: Snippet;
    /** The cells of the head, given the page's rows. */
    columns: Snippet<[Summary[]]>;
    cells: Snippet<[Summary, Summary[]]>;
  }
  let { id, filter, size, reveals, heading, columns, cells }: Props = $props();

  let offset = $state(0);
  const page = live(
    () => lab.episodePage(id, filter, offset, size),
    () => id,
  );
  const rows = $derived((page.value?.rows ?? []) as Summary[]);
  const total = $derived(page.value?.total ?? 0);
  const isLoaded = $derived(page.value !== undefined);

  function reveal(section: HTMLElement): void {
    if (reveals && isLoaded) section.scrollIntoView({ block: 'nearest' });
  }
</script>

<section class="card stack tight" {@attach reveal}>
  {@render heading()}
  <Problem error={page.error} />
  {#if total > 0}
    <div class="scrolls">
      <table>
        <thead><tr>{@render columns(rows)}</tr></thead>
        <tbody>
          {#each rows as summary (summary.id)}<tr>{@render cells(summary, rows)}</tr>{/each}
        </tbody>
      </table>
    </div>
    {#if total > size}
      {const last = $derived(Math.floor((total - 1) / size) * size)}
      <div class="row apart">
        <span class="small muted">
          {offset + 1}–{Math.min(total, offset + size)} of {whole(total)}
        </span>
        <div class="row">
          <button disabled={offset === 0} onclick={() => (offset = 0)}>First</button>
          <button disabled={offset === 0} onclick={() => (offset -= size)}>Previous</button>
          <button disabled={offset === last} onclick={() => (offset += size)}>Next</button>
          <button disabled={offset === last} onclick={() => (offset = last)}>Last</button>
        </div>
      </div>
    {/if}
  {:else if isLoaded}
    <p class="muted">No episode has begun here.</p>
  {/if}
</section>

<style>
  table {
    white-space: nowrap;
  }
</style>
