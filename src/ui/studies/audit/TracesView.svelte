<script lang="ts">
  import { TRACE_ORDERS, type TraceOrder } from '../../../engine/studies/audit/schema/report';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Choices from '../../parts/Choices.svelte';
  import Explained from '../../parts/Explained.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import Scrolls from '../../parts/Scrolls.svelte';
  import { go, route, to } from '../../router.svelte';

  let { id }: { id: string } = $props();

  const ORDERS = Object.keys(TRACE_ORDERS) as TraceOrder[];
  const order = $derived(ORDERS.find((name) => name === route.text('order')) ?? 'file');
  const [least, most] = $derived([route.number('least'), route.number('most')]);
  const offset = $derived(Math.floor(route.number('row') ?? 0));
  const page = live(
    () => lab.tracePage(id, { order, least, most }, offset),
    () => id,
  );
</script>

<section class="card stack" aria-label="Traces">
  <Choices
    label="Order"
    options={ORDERS}
    current={order}
    hrefOf={(name) => to.audit(id, { view: 'traces', order: name })}
    textOf={(name) => TRACE_ORDERS[name]}
  >
    {#if most !== undefined}<span class="muted">Only from {least ?? 0} to {most}.</span>{/if}
  </Choices>
  <Problem error={page.error} />
  {#if page.value}
    <Scrolls label="Table of traces">
      <table>
        <thead>
          <tr>
            <th>Trace</th>
            <th>Outcome</th>
            {#each ['Calls', 'Writes', 'Flagged', 'Break a rule', 'To track (SC)', 'At once (DD)'] as title (title)}
              <th class="number"><Explained text={title} /></th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each page.value.rows as row (row.trace)}
            <tr>
              <th scope="row"><a href={to.trace(id, row.trace)}>{row.name}</a></th>
              <td class={{ fault: row.success === false }}>
                {row.success === null ? '–' : row.success ? 'Success' : 'Failure'}
              </td>
              {#each [row.calls, row.writes, row.flagged, row.broken, row.sc, row.dd] as count, index (index)}
                <td class={['number', { muted: count === 0 }]}>{count}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
    <Pager page={page.value} turn={(row) => go(route.with({ row }))} />
  {/if}
</section>

<style>
  tbody th {
    white-space: nowrap;
  }
</style>
