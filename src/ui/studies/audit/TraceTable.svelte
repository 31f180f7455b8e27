<script lang="ts">
  import { dollars } from '../../../engine/core/schema/words';
  import { CAUSES, causesIn } from '../../../engine/studies/audit/schema/diagnosis';
  import type {
    AuditOverview,
    TraceChoice,
    TraceRow,
  } from '../../../engine/studies/audit/schema/report';
  import Explained from '../../parts/Explained.svelte';
  import Scrolls from '../../parts/Scrolls.svelte';
  import { to } from '../../router.svelte';
  import { whole } from '../../wording';

  let { audit, rows, choice }: { audit: AuditOverview; rows: TraceRow[]; choice: TraceChoice } =
    $props();
  const { id, usage } = $derived(audit);

  const counts: Record<string, (row: TraceRow) => number | string> = $derived({
    Calls: ({ calls }) => calls,
    Writes: ({ writes }) => writes,
    Flagged: ({ flagged }) => flagged,
    ...(audit.rules && { 'Break a rule': ({ broken }) => broken }),
    'To track (SC)': ({ sc }) => sc,
    'At once (DD)': ({ dd }) => dd,
    ...(usage.inputTokens !== undefined && {
      Tokens: ({ usage: own }) =>
        own ? whole((own.inputTokens ?? 0) + (own.outputTokens ?? 0)) : '–',
    }),
    ...(usage.costUsd !== undefined && {
      Cost: ({ usage: own }) => (own?.costUsd === undefined ? '–' : dollars(own.costUsd)),
    }),
  });

  function outcomeOf({ success, diagnosis, dismissed }: TraceRow): string {
    if (!diagnosis) return success ? 'Success' : '–';
    const causes = causesIn(diagnosis).map((kind) => CAUSES[kind].short.toLowerCase());
    return `Failure: ${dismissed ? 'dismissed' : causes.join(', ')}`;
  }

  /** The error that was asked for, or else the first thing that went wrong. */
  const stepOf = ({ errors, diagnosis }: TraceRow): number | undefined =>
    errors.find(({ pattern }) => pattern === choice.error)?.step ??
    diagnosis?.differences[0]?.step ??
    undefined;
</script>

<div class="card">
  <Scrolls label="Table of traces">
    <table>
      <thead>
        <tr>
          <th>Trace</th>
          <th>Outcome</th>
          {#each Object.keys(counts) as title (title)}<th class="number">
              <Explained text={title} />
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row (row.trace)}
          <tr>
            <th scope="row">
              <a href={to.trace(id, row.trace, { step: stepOf(row) })}>{row.name}</a>
              {#if row.label}<span class="tag">{row.label}</span>{/if}
            </th>
            <td class={['outcome', { fault: row.diagnosis }]}>{outcomeOf(row)}</td>
            {#each Object.values(counts) as countOf, index (index)}
              <td class={['number', { muted: countOf(row) === 0 }]}>{countOf(row)}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scrolls>
</div>

<style>
  tbody th,
  .outcome {
    min-width: 9rem;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
