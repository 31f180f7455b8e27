<!-- @component A paged table of a run's episodes. -->
<script lang="ts" generics="Summary extends EpisodeSummary">
  import type { Snippet } from 'svelte';
  import type { EpisodeSummary } from '../../../engine/studies/schema/episode';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';

  interface Props {
    id: string;
    filter: Parameters<typeof lab.episodePage>[1];
    search?: string;
    failuresFirst?: boolean;
    size: number;
    /** Names what was picked on a figure. Each new pick brings the table into view, with the focus. */
    picked?: string;
    /** Stands in for a table without rows. */
    empty?: string;
    heading: Snippet;
    /** The cells of the head, given the page's rows. */
    columns: Snippet<[Summary[]]>;
    cells: Snippet<[Summary, Summary[]]>;
  }
  let {
    id: givenId,
    filter,
    search,
    failuresFirst,
    size,
    picked,
    empty = 'No episode has begun here.',
    heading,
    columns,
    cells,
  }: Props = $props();

  /** Derived, so that a refreshed run with the same id restarts no load. */
  const id = $derived(givenId);
  /** As text, so that an equal filter from a refreshed report counts as no change. */
  const filterText = $derived(JSON.stringify(filter));
  let turned = $state.raw<{ filterText: string; search?: string; offset: number }>();
  const offset = $derived(
    turned?.filterText === filterText && turned.search === search ? turned.offset : 0,
  );
  const page = live(
    () =>
      lab.episodePage(id, JSON.parse(filterText) as Props['filter'], offset, size, {
        search,
        failuresFirst,
      }),
    () => id,
  );
  const rows = $derived((page.value?.rows ?? []) as Summary[]);
  const total = $derived(page.value?.total ?? 0);
  const isLoaded = $derived(page.value !== undefined);
  const pick = $derived(isLoaded ? picked : undefined);

  function reveal(section: HTMLElement): void {
    if (pick === undefined) return;
    section.scrollIntoView({ block: 'nearest' });
    section.focus({ preventScroll: true });
  }
</script>

<section class="card stack tight" tabindex="-1" {@attach reveal}>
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
    <Pager
      page={{ offset, total }}
      {size}
      turn={(next) => (turned = { filterText, search, offset: next })}
    />
  {:else if isLoaded}
    <p class="muted">{empty}</p>
  {/if}
</section>

<style>
  table {
    white-space: nowrap;
  }
</style>
