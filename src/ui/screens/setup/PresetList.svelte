<script lang="ts">
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import { to } from '../../router.svelte';
  import { STUDIES } from '../../studies';

  let { current }: { current: string | undefined } = $props();

  const presets = live(lab.presets);
  const savedSpecs = live(lab.savedSpecs);
  const groups = $derived([
    ...Object.entries(STUDIES).map(([study, { title }]) => ({
      title,
      query: 'preset',
      items: presets.value?.filter(({ spec }) => (spec.study ?? 'collapse') === study) ?? [],
    })),
    { title: 'From files', query: 'saved', items: savedSpecs.value ?? [] },
  ]);
</script>

<nav aria-label="Presets">
  {#each groups.filter(({ items }) => items.length > 0) as { title, query, items } (title)}
    <span class="small muted">{title}</span>
    <div class="row" role="group" aria-label={title}>
      {#each items as item (item.id)}
        <a
          class="button compact"
          href={to.setup({ [query]: item.id })}
          aria-current={item.id === current}
        >
          {query === 'saved' ? 'Saved: ' : ''}{item.title}
        </a>
      {/each}
    </div>
  {/each}
</nav>

<style>
  nav {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.75rem 1rem;

    @media (width < 40rem) {
      grid-template-columns: minmax(0, 1fr);
      gap: 0.375rem;
    }
  }

  .row {
    gap: 0.375rem;
  }
</style>
