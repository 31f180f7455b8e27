<script lang="ts">
  import { groups, sort } from 'd3';
  import { modelsOf } from '../../../engine/models/schema/endpoints';
  import { parseSpec } from '../../../engine/studies/schema/spec';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { to } from '../../router.svelte';
  import { STUDIES } from '../../studies';

  let { current }: { current: string | undefined } = $props();

  const presets = live(lab.presets);
  const savedSpecs = live(lab.savedSpecs);
  const sections = $derived([
    ...Object.entries(STUDIES).map(([study, { title }]) => ({
      title,
      query: 'preset',
      items: presets.value?.filter(({ spec }) => (spec.study ?? 'collapse') === study) ?? [],
    })),
    { title: 'From files', query: 'saved', items: savedSpecs.value ?? [] },
  ]);

  /** Those that call no model, then those that do. */
  function byCost<Item extends { spec: unknown }>(items: Item[]): [boolean, Item[]][] {
    const byNeed = groups(items, ({ spec }) => modelsOf(parseSpec(spec)).length > 0);
    return sort(byNeed, ([needsModel]) => needsModel);
  }

  /** On a narrow screen each row scrolls sideways. */
  function bringIntoRow(link: HTMLElement): void {
    link.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
</script>

<nav aria-label="Presets">
  {#each sections.filter(({ items }) => items.length > 0) as { title, query, items } (title)}
    <strong class="small">{title}</strong>
    <div class="stack tight" role="group" aria-label={title}>
      {#each byCost(items) as [needsModel, same] (needsModel)}
        <div class="row">
          <span class="small muted">{needsModel ? 'With a model' : 'No key needed'}</span>
          {#each same as item (item.id)}
            <a
              class="button compact"
              href={to.setup({ [query]: item.id })}
              aria-current={item.id === current}
              {@attach item.id === current && bringIntoRow}
            >
              {query === 'saved' ? 'Saved: ' : ''}{item.title}
            </a>
          {/each}
        </div>
      {/each}
    </div>
  {/each}
</nav>
<Problem error={presets.error ?? savedSpecs.error} />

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

  strong {
    font-weight: 600;

    @media (width < 40rem) {
      margin-top: 0.375rem;
    }
  }

  .row {
    gap: 0.375rem;

    /* Wrapped, the presets would fill a phone's whole screen. The padding leaves room for focus rings. */
    @media (width < 40rem) {
      flex-wrap: nowrap;
      margin: -0.25rem;
      padding: 0.25rem;
      overflow-x: auto;
      white-space: nowrap;
    }
  }

  .row > span {
    flex: 0 0 6.25rem;
  }
</style>
