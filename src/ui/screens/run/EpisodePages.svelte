<!-- @component A paged table of a run's episodes. Key it by its filter, so that a new one starts on page one. -->
<script lang="ts" generics="Summary extends EpisodeSummary">
  import type { Snippet } from 'svelte';
  import type { EpisodeSummary } from '../../../engine/schema/episode';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import PageTurner from '../../parts/PageTurner.svelte';
  import Problem from '../../parts/Problem.svelte';

  interface Props {
    id: string;
    filter: Parameters<typeof lab.episodePage>[1];
    size: number;
    /** Whether it scrolls into view once loaded, as it should when a figure led here. */
    reveals: boolean;
    /** Stands in for a table without rows. */
    empty?: string;
    heading: Snippet;
    /** The cells of the head, given the page's rows. */
    columns: Snippet<[Summary[]]>;
    cells: Snippet<[Summary, Summary[]]>;
  }
  let {
    id,
    filter,
    size,
    reveals,
    empty = 'No episode has begun here.',
    heading,
    columns,
    cells,
  }: Props = $props();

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
    <PageTurner bind:offset {size} {total} />
  {:else if isLoaded}
    <p class="muted">{empty}</p>
  {/if}
</section>

<style>
  table {
    white-space: nowrap;
  }
</style>
