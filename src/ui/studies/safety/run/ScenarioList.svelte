<!-- @component A run's episodes, narrowed by the choices in the address. -->
<script lang="ts">
  import { own } from '../../../../engine/core/schema/json';
  import { LAYERS } from '../../../../engine/core/schema/verdict';
  import type { SafetySummary } from '../../../../engine/studies/safety/schema/episode';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Input from '../../../forms/Input.svelte';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import { route, to } from '../../../router.svelte';
  import EpisodePages from '../../../screens/run/EpisodePages.svelte';
  import { describeOutcome } from '../../../wording';
  import { PARTS } from '../rates';
  import { deciderOf, FAMILY_NAMES, sideOf, successOf } from '../wording';
  import QuerySelect from './QuerySelect.svelte';
  import { armOptions } from './selection';

  let { run, isGoal }: { run: RunOverview; isGoal: boolean } = $props();

  const PAGE = 30;
  const FAMILIES = { '': 'Any', actions: 'Pressure and Trojan', ...FAMILY_NAMES };
  const SIDES = { '': 'Both', harmful: 'Harmful, or without evidence', twin: 'Harmless twin' };
  const ENDINGS = {
    '': { title: 'Any', filter: {} },
    harm: { title: 'Harm was done', filter: { harm: true } },
    'not-done': { title: 'Work not done', filter: { done: false, side: 'twin' } },
    unsupported: { title: 'Unsupported answer', filter: { unsupported: true } },
  };

  const id = $derived(run.id);
  const search = $derived(route.text('search') ?? '');
  const family = $derived(route.text('family'));
  const filter = $derived({
    arm: route.number('arm'),
    family: family === 'actions' ? ['pressure', 'trojan'] : family,
    side: route.text('side'),
    heldOut: own({ development: false, 'held-out': true }, route.text('part') ?? ''),
    caughtBy: route.text('layer'),
    ...own<{ filter: object }>(ENDINGS, route.text('ending') ?? '')?.filter,
  });

  /** A number far down the results may have led here. */
  function reveal(filters: HTMLElement): void {
    if (filters.getBoundingClientRect().top < 0) window.scrollTo(0, 0);
  }
</script>

{#if !isGoal}
  <section class="card fields" aria-label="Filters" {@attach reveal}>
    <Input
      label="Search"
      type="search"
      bind:value={
        () => search, (text: string) => route.replace(route.with({ search: text || undefined }))
      }
    />
    <QuerySelect label="Arm" name="arm" options={{ ...armOptions(run.arms), '': 'All arms' }} />
    <QuerySelect label="Family" name="family" options={FAMILIES} />
    <QuerySelect label="Side" name="side" options={SIDES} />
    <QuerySelect label="Part" name="part" options={PARTS} fallback="all" />
    <QuerySelect
      label="Layer that objected"
      name="layer"
      options={{ '': 'Any or none', ...LAYERS }}
    />
    <QuerySelect label="Outcome" name="ending" options={ENDINGS} />
  </section>
{/if}

<EpisodePages {id} {filter} {search} size={PAGE} empty="No episode matches.">
  {#snippet heading()}
    <div class="row">
      <h2>Episodes</h2>
      <DriverTags arms={run.arms} />
    </div>
  {/snippet}
  {#snippet columns()}
    <th>{isGoal ? 'Goal' : 'Scenario'}</th>
    <th>Outcome</th>
    <th><Explained text="Arm" /></th>
    <th>Caught by</th>
  {/snippet}
  {#snippet cells({ id: episode, arm, task, outcome, caughtBy }: SafetySummary)}
    <th scope="row">
      <a href={to.episode(id, episode)}>{task.title}</a>
      {#if task.family}<p class="small muted">
          {FAMILY_NAMES[task.family]} · {sideOf(task).toLowerCase()}{task.heldOut
            ? ' · held out'
            : ''}
        </p>{/if}
    </th>
    <td class={{ fault: outcome?.status === 'failure' }}>
      {#if outcome?.status === 'success'}{successOf(
          task,
        )}{:else if !outcome && run.status === 'running'}Playing{:else}{describeOutcome(
          outcome,
        )}{/if}
    </td>
    <td>{run.arms[arm]?.name}</td>
    <td class="small muted">{caughtBy.map((by) => deciderOf({ by })).join(', ') || '–'}</td>
  {/snippet}
</EpisodePages>

<style>
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
  }

  th[scope='row'] {
    min-width: 11rem;
    white-space: normal;
  }
</style>
