<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { CAUSES } from '../../../engine/studies/audit/schema/diagnosis';
  import {
    TRACE_ORDERS,
    type AuditOverview,
    type TraceChoice,
    type TraceOrder,
  } from '../../../engine/studies/audit/schema/report';
  import { lab } from '../../../workers/client';
  import { live, typingPause } from '../../async.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, route, to } from '../../router.svelte';
  import TraceDiagnosis from './causes/TraceDiagnosis.svelte';
  import TraceFilters from './TraceFilters.svelte';
  import TraceTable from './TraceTable.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const id = $derived(audit.id);

  const oneOf = <Name extends string>(field: string, names: Name[]): Name | undefined =>
    names.find((name) => name === route.text(field));
  const choice: TraceChoice = $derived({
    order: oneOf('order', Object.keys(TRACE_ORDERS) as TraceOrder[]) ?? 'file',
    least: route.number('least'),
    most: route.number('most'),
    outcome: oneOf('outcome', ['failed', 'passed', 'none']),
    cause: oneOf('cause', [...(Object.keys(CAUSES) as (keyof typeof CAUSES)[]), 'dismissed']),
    tool: route.text('tool'),
    error: route.text('error'),
    label: route.text('label'),
    search: route.text('search'),
  });
  const offset = $derived(Math.floor(route.number('row') ?? 0));
  const page = live(
    async () => {
      const [asked, from] = [choice, offset];
      if (asked.search) await typingPause();
      return asked === choice ? lab.tracePage(id, asked, from) : undefined;
    },
    () => id,
  );
</script>

<TraceFilters {audit} {choice} />
<Problem error={page.error} />
{#if page.value}
  {const { rows, total } = $derived(page.value)}
  <section class="stack" aria-label="Traces">
    <p class="small muted" role="status">
      {total === 0 ? 'No trace matches.' : counted(total, 'trace')}
    </p>
    {#if choice.cause}
      {#each rows as row (row.trace)}
        <TraceDiagnosis
          {id}
          {row}
          only={({ kind, tool }) =>
            choice.cause === 'dismissed' ||
            (kind === choice.cause && tool === (choice.tool ?? tool))}
        >
          {#snippet heading()}<h2><a href={to.trace(id, row.trace)}>{row.name}</a></h2>{/snippet}
        </TraceDiagnosis>
      {/each}
    {:else if total > 0}
      <TraceTable {audit} {rows} {choice} />
    {/if}
    <Pager page={page.value} turn={(row) => go(route.with({ row }))} />
  </section>
{/if}
