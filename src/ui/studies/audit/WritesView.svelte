<script lang="ts">
  import {
    WRITE_FILTERS,
    type AuditOverview,
    type WriteFilter,
  } from '../../../engine/studies/audit/schema/report';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Choices from '../../parts/Choices.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, route, to } from '../../router.svelte';
  import { whole } from '../../wording';
  import WriteCard from './WriteCard.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const id = $derived(audit.id);

  const counts = $derived<Record<WriteFilter, number | undefined>>({
    all: audit.provenance.writes.n,
    broken: audit.rules?.broken,
    unchecked: audit.rules?.unchecked,
    flagged: audit.provenance.writes.k,
    wrong: audit.review ? audit.calledWrong : undefined,
  });
  const filters = $derived(
    (Object.keys(counts) as WriteFilter[]).filter((name) => counts[name] !== undefined),
  );
  const filter = $derived(filters.find((name) => name === route.text('show')) ?? 'all');
  const offset = $derived(Math.floor(route.number('from') ?? 0));
  const page = live(
    () => lab.writePage(id, filter, offset),
    () => id,
  );
</script>

<section class="stack" aria-label="Writes">
  <Choices
    label="Which writes"
    options={filters}
    current={filter}
    hrefOf={(show) => route.with({ view: 'writes', show, from: undefined })}
    textOf={(name) => `${WRITE_FILTERS[name]} · ${whole(counts[name] ?? 0)}`}
  />
  <Problem error={page.error} />
  {#if page.value}
    {#each page.value.rows as write (`${write.trace} ${write.step}`)}
      <WriteCard {id} {write} rules={audit.rules?.byRule ?? []}>
        <a class="small" href={to.trace(id, write.trace, { step: write.step })}>
          {write.name}, step {write.step}
        </a>
      </WriteCard>
    {:else}
      <Notice>{filter === 'all' ? 'There are no writes.' : 'There are no such writes.'}</Notice>
    {/each}
    <Pager page={page.value} turn={(from) => go(route.with({ from }))} />
  {/if}
</section>
