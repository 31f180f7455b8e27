<!-- @component The choice of traces, which the address keeps. -->
<script lang="ts">
  import { CAUSES } from '../../../engine/studies/audit/schema/diagnosis';
  import {
    TRACE_ORDERS,
    type AuditOverview,
    type TraceChoice,
  } from '../../../engine/studies/audit/schema/report';
  import Input from '../../forms/Input.svelte';
  import Select from '../../forms/Select.svelte';
  import { route, to, type Query } from '../../router.svelte';

  let { audit, choice }: { audit: AuditOverview; choice: TraceChoice } = $props();
  const { order, least, most, tool, error } = $derived(choice);

  const OUTCOMES: Record<string, string> = {
    '': 'Any',
    failed: 'Failed',
    passed: 'Passed',
    none: 'No outcome',
  };
  const causes: Record<string, string> = $derived({
    '': 'Any',
    ...Object.fromEntries(audit.causes.map(({ kind }) => [kind, CAUSES[kind].short])),
    ...((audit.dismissed > 0 || choice.cause === 'dismissed') && { dismissed: 'Dismissed' }),
  });
  const labels: Record<string, string> = $derived(
    Object.fromEntries([['', 'Any'], ...audit.labels.map(({ label }) => [label, label])]),
  );
  const narrowing = $derived(
    [
      most !== undefined && `from ${least ?? 0} to ${most}`,
      tool !== undefined && `of the tool ${tool}`,
      error !== undefined && `with the error "${error}"`,
    ].filter(Boolean),
  );

  function set(name: string, value: string, cleared: Query = {}): void {
    route.replace(route.with({ [name]: value || undefined, row: undefined, ...cleared }));
  }
</script>

<section class="card stack tight" aria-label="Filters">
  <div class="fields">
    <Input
      label="Search"
      type="search"
      placeholder="in names, messages and calls"
      bind:value={() => choice.search ?? '', (text) => set('search', text)}
    />
    {#if audit.failed}
      <Select
        label="Outcome"
        options={OUTCOMES}
        bind:value={() => choice.outcome ?? '', (outcome) => set('outcome', outcome)}
      />
      <Select
        label="Cause"
        options={causes}
        bind:value={
          () => choice.cause ?? '',
          (cause) => set('cause', cause, { tool: undefined, error: undefined })
        }
      />
    {/if}
    {#if audit.labels.length > 0}
      <Select
        label="Label"
        options={labels}
        bind:value={() => choice.label ?? '', (label) => set('label', label)}
      />
    {/if}
    <Select
      label="Order"
      options={TRACE_ORDERS}
      bind:value={() => order, (next) => set('order', next, { least: undefined, most: undefined })}
    />
  </div>
  {#if narrowing.length > 0}
    <p class="small muted">
      Only {narrowing.join(', ')}. <a href={to.audit(audit.id, { view: 'traces' })}>Show all</a>
    </p>
  {/if}
</section>
