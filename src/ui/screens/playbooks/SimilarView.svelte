<!-- @component Entries that read alike, side by side. Both stay unless the user chooses. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { sectionTitle } from './labels';

  let { id }: { id: string } = $props();

  let offset = $state(0);
  const similar = live(
    () => lab.similarEntries(id, offset),
    () => id,
  );
  const acting = new Attempt();

  function retire(event: MouseEvent, entry: string): void {
    // The second click of a double click would land on the next pair.
    if (event.detail < 2)
      void acting.run(() => lab.editPlaybook(id, { op: 'retire', id: entry, retired: true }));
  }
</script>

<Problem error={similar.error ?? acting.error} />
{#if similar.value}
  {const { total, rows, isWhole } = $derived(similar.value)}
  <section class="card stack">
    <p>
      {#if total > 0}
        {counted(total, 'pair')} of entries {total === 1 ? 'reads' : 'read'} alike. One word can turn
        advice around, so both stay unless you retire one.
      {:else if isWhole}
        No two entries read alike.
      {/if}
      {#if !isWhole}There were too many to compare them all.{/if}
    </p>
    {#each rows as pair (pair.map(({ entry }) => entry.id).join('\n'))}
      <article class="fields" aria-label={pair.map(({ entry }) => entry.id).join(' and ')}>
        {#each pair as { entry, phrases } (entry.id)}
          <div class="stack tight">
            <p class="text">
              {#each phrases as { text, differs }, place (place)}{#if differs}<mark>
                    {text}
                  </mark>{:else}{text}{/if}{/each}
            </p>
            <div class="row small muted">
              <button
                class="compact"
                disabled={acting.busy}
                onclick={(event) => retire(event, entry.id)}
              >
                Retire {entry.id}
              </button>
              {sectionTitle(entry.section)} · {entry.helpful} helpful, {entry.harmful} harmful
            </div>
          </div>
        {/each}
      </article>
    {/each}
    <Pager page={similar.value} turn={(next) => (offset = next)} />
  </section>
{/if}

<style>
  article {
    padding-top: 0.875rem;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  mark {
    color: inherit;
    font-weight: 600;
    background: var(--fault-wash);
  }

  .text {
    white-space: pre-wrap;
  }
</style>
