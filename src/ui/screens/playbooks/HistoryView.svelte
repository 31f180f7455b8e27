<script lang="ts">
  import {
    countedEntries,
    PAGE_SIZE,
    type PlaybookOutline,
  } from '../../../engine/playbook/schema/library';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import Select from '../../forms/Select.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, route } from '../../router.svelte';
  import { when } from '../../wording';
  import Changes from './Changes.svelte';

  let { playbook }: { playbook: PlaybookOutline } = $props();
  const { id, version: latest, world } = $derived(playbook);

  const history = live(
    () => lab.playbookHistory(id),
    () => id,
  );
  const restoring = new Attempt();
  let offset = $state(0);

  const versions = $derived(history.value ?? []);
  const page = $derived({
    total: versions.length,
    offset,
    rows: versions.slice(offset, offset + PAGE_SIZE),
  });
  const options = $derived(
    Object.fromEntries(versions.map(({ version }) => [version, `Version ${version}`])),
  );
  const to = $derived(route.number('to') ?? latest);
  const from = $derived(route.number('from') ?? Math.max(1, to - 1));
</script>

<div class="split">
  <section class="card stack">
    <h2>Compare versions</h2>
    {#if latest === 1}
      <p class="muted">This is the only version so far. Every change makes a new one.</p>
    {:else if history.value}
      <div class="fields">
        <Select
          label="From"
          {options}
          bind:value={() => String(from), (chosen) => go(route.with({ from: chosen, to }))}
        />
        <Select
          label="To"
          {options}
          bind:value={() => String(to), (chosen) => go(route.with({ from, to: chosen }))}
        />
      </div>
      {#key `${from} ${to}`}<Changes {id} {from} {to} {world} />{/key}
    {/if}
  </section>

  <section class="card stack">
    <h2>Versions</h2>
    <Problem error={history.error ?? restoring.error} />
    {#each page.rows as { version, at, summary, entries } (version)}
      <div class="small">
        <div class="row apart">
          <a href={route.with({ from: undefined, to: version })}>Version {version}</a>
          {#if version === latest}
            <span class="tag accent">current</span>
          {:else}
            <button
              class="compact"
              aria-label="Restore version {version}"
              disabled={restoring.busy}
              onclick={() => restoring.run(() => lab.restoreVersion(id, version))}
            >
              Restore
            </button>
          {/if}
        </div>
        <p>{summary}</p>
        <p class="muted">{when.format(at)} · {countedEntries(entries)}</p>
      </div>
    {/each}
    <Pager {page} turn={(next) => (offset = next)} />
  </section>
</div>
