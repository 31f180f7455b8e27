<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import type { Chart } from '../../charts/chart';
  import ChartFigure from '../../charts/ChartFigure.svelte';
  import Notice from '../../parts/Notice.svelte';
  import { to } from '../../router.svelte';
  import { interval, percent, whole } from '../../wording';

  let { audit }: { audit: AuditOverview } = $props();
  const { success, passK } = $derived(audit);

  const AXES = [
    {
      axis: 'sc',
      title: 'Things to track (SC)',
      meaning: 'The distinct ids in its calls and results.',
    },
    { axis: 'dd', title: 'Conditions at once (DD)', meaning: 'The most ids bound in one call.' },
  ] as const;

  function chartOf(axis: 'sc' | 'dd', title: string): Chart {
    const points = audit.successBy[axis].map((band) => {
      const { from, to: last, median, k, n, low, high } = band;
      const span = from === last ? from : `${from} to ${last}`;
      return {
        x: median,
        y: k / n,
        low,
        high,
        text: `${axis.toUpperCase()} ${span}: ${k} of ${n} succeeded (${interval(band)})`,
        href: to.audit(audit.id, { view: 'traces', order: axis, least: from, most: last }),
      };
    });
    return {
      title: `Success against ${title}`,
      x: {
        label: title,
        covers: [0],
        ticks: axis === 'dd' ? [...new Set(points.map(({ x }) => Math.round(x)))] : undefined,
      },
      y: { label: 'Success', covers: [0, 1], format: percent },
      lines: [{ label: 'traces', hue: 2, points }],
      isDotted: true,
    };
  }
</script>

<div class="halves">
  {#each AXES as { axis, title, meaning } (axis)}
    <section class="card stack tight">
      <h2>{title}</h2>
      <p class="small">
        Median {audit[axis].median} a trace, at most {whole(audit[axis].max)}.
        <span class="muted">{meaning}</span>
      </p>
      {#if success}
        <ChartFigure
          chart={chartOf(axis, title)}
          height={240}
          caption="Traces are grouped by their load. The 95% intervals count each task once."
        />
      {/if}
    </section>
  {/each}
</div>

{#if success}
  <section class="card stack tight">
    <h2>Consistency (pass^k)</h2>
    <p class="small">
      {whole(success.k)} of {counted(success.n, 'trace')} succeeded ({interval(
        success,
      )}){audit.size > success.n ? `, and ${whole(audit.size - success.n)} had no outcome` : ''}.
      <span class="muted">
        {passK.length > 1
          ? 'Below is the chance that k tries of one task all succeed.'
          : 'No task was repeated, so only k = 1 can be told.'}
      </span>
    </p>
    <table>
      <thead>
        <tr>
          <th>Tries (k)</th><th class="number">All succeed</th><th class="number">
            95% interval
          </th><th class="number">Tasks</th>
        </tr>
      </thead>
      <tbody>
        {#each passK as row (row.k)}
          <tr>
            <th scope="row">{row.k}</th>
            <td class="number">{percent(row.rate)}</td>
            <td class="number muted">{interval(row)}</td>
            <td class="number">{whole(row.tasks)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
  <p class="small muted">
    This does not show that load causes failure, since an agent that is already lost looks up more
    things. To find that out, draft a workflow and vary it.
  </p>
{:else}
  <Notice>
    These traces have no outcomes, so success cannot be set against load, and there is no pass^k. In
    chat logs, give each conversation <code>success</code> and <code>task_id</code>.
  </Notice>
{/if}
