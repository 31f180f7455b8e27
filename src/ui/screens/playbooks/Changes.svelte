<script lang="ts">
  import type { ScienceId } from '../../../engine/playbook/schema/parameters';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { whole } from '../../wording';
  import EntryBody from './EntryBody.svelte';
  import { worldTitle } from './labels';

  let { id, from, to, world }: { id: string; from: number; to: number; world: ScienceId | null } =
    $props();

  let offset = $state(0);
  const comparison = live(
    () => lab.compareVersions(id, from, to, offset),
    () => id,
  );
</script>

<Problem error={comparison.error} />
{#if comparison.value}
  {const { added, removed, total, rows, headings } = $derived(comparison.value)}
  {const [earlier, later] = $derived(headings)}
  <p role="status">
    {whole(added)} added, {whole(removed)} removed, {whole(total - added - removed)} changed.
  </p>
  {#if earlier.title !== later.title}<p>
      The title went from “{earlier.title}” to “{later.title}”.
    </p>{/if}
  {#if earlier.world !== later.world}
    <p>The world went from {worldTitle(earlier.world)} to {worldTitle(later.world)}.</p>
  {/if}
  {#each rows as { id: entryId, before, after } (entryId)}
    <article class="stack tight" aria-label={entryId}>
      <h3>
        {before ? (after ? 'Changed' : 'Removed') : 'Added'} <code class="muted">{entryId}</code>
      </h3>
      <div class="fields">
        {#each [before, after] as entry, side (side)}
          {#if entry}
            <div class={['stack tight side', { later: side === 1 }]}>
              {#if before && after}<span class="small muted">
                  Version {side === 0 ? from : to}
                </span>{/if}
              <EntryBody {entry} {world} />
            </div>
          {/if}
        {/each}
      </div>
    </article>
  {/each}
  <Pager page={comparison.value} turn={(next) => (offset = next)} />
{/if}

<style>
  article {
    padding-top: 0.875rem;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  code {
    font-weight: 400;
  }

  .side {
    padding-left: 0.75rem;
    border-left: 3px solid var(--scale-loss);
  }

  .later {
    border-color: var(--scale-win);
  }
</style>
