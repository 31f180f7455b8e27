<script lang="ts">
  import {
    origin as originSchema,
    type EntryOrigin,
    type Tier,
  } from '../../../engine/core/schema/entry';
  import {
    countedEntries,
    type EntryFilter,
    type PlaybookOutline,
  } from '../../../engine/playbook/schema/library';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Input from '../../forms/Input.svelte';
  import Select from '../../forms/Select.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, route } from '../../router.svelte';
  import EntryForm from './EntryForm.svelte';
  import EntryItem from './EntryItem.svelte';
  import { sectionTitle } from './labels';
  import Sections from './Sections.svelte';

  let { playbook }: { playbook: PlaybookOutline } = $props();
  const id = $derived(playbook.id);

  const TIERS = { all: 'Any', HIGH: 'High', MEDIUM: 'Medium', LOW: 'Low', none: 'Not judged' };
  let search = $state('');
  let tier = $state<Tier | 'none' | 'all'>('all');
  let origin = $state<EntryOrigin | 'all'>('all');
  let isAdding = $state(false);

  const section = $derived(route.text('section'));
  const filter: EntryFilter = $derived({
    section,
    search,
    tier: tier === 'all' ? undefined : tier,
    origin: origin === 'all' ? undefined : origin,
  });
  let turned = $state.raw<{ filter: EntryFilter; offset: number }>();
  const page = live(
    () => lab.entryPage(id, filter, turned?.filter === filter ? turned.offset : 0),
    () => id,
  );
  const origins = $derived(
    Object.fromEntries([
      ['all', 'Any'],
      ...originSchema.options
        .filter((name) => playbook.origins[name] || name === origin)
        .map((name) => [name, sectionTitle(name)]),
    ]),
  );

  function clear(): void {
    [search, tier, origin] = ['', 'all', 'all'];
    go(route.with({ section: undefined }));
  }
</script>

<div class="browser">
  <Sections {playbook} current={section} />
  <section class="card stack">
    <div class="row apart">
      <div class="row">
        <h2>{section === undefined ? 'All sections' : sectionTitle(section)}</h2>
        {#if page.value}<span class="small muted" role="status">
            {countedEntries(page.value.total)}
          </span>{/if}
      </div>
      <button onclick={() => (isAdding = true)}>Add an entry</button>
    </div>
    {#if isAdding}
      <EntryForm {playbook} {section} close={() => (isAdding = false)} />
    {/if}
    {#if playbook.entries > 0}
      <div class="filters">
        <Input label="Search" type="search" bind:value={search} />
        <Select label="Reliability" options={TIERS} bind:value={tier} />
        <Select label="Origin" options={origins} bind:value={origin} />
      </div>
    {/if}
    <Problem error={page.error} />
    {#if page.value?.total}
      <div>
        {#each page.value.rows as entry (entry.id)}<EntryItem {playbook} {entry} />{/each}
      </div>
      <Pager page={page.value} turn={(offset) => (turned = { filter, offset })} />
    {:else if playbook.entries === 0}
      <p class="muted">Nothing here yet. Add an entry, or merge another playbook into this one.</p>
    {:else if page.value}
      <p class="muted">
        No entry matches. <button class="link" onclick={clear}>Show them all</button>
      </p>
    {/if}
  </section>
</div>

<style>
  .browser {
    display: grid;
    grid-template-columns: 16rem minmax(0, 1fr);
    align-items: start;
    gap: 1rem;
  }

  .filters {
    display: grid;
    grid-template-columns: 3fr 1fr 1fr;
    gap: 0.75rem;
  }

  h2 {
    overflow-wrap: anywhere;
  }

  @media (width < 60rem) {
    .browser {
      grid-template-columns: minmax(0, 1fr);
    }

    .filters {
      grid-template-columns: 1fr 1fr;
    }

    .filters > :global(:first-child) {
      grid-column: span 2;
    }
  }
</style>
