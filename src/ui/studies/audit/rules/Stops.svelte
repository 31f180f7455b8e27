<!-- @component The writes that one rule would have stopped, by how their traces ended. -->
<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { StopGroup } from '../../../../engine/studies/audit/schema/rules';
  import { to } from '../../../router.svelte';
  import { interval, percent, whole } from '../../../wording';
  import type { LiveBacktest } from './backtest.svelte';
  import type { RuleDraft } from './draft';

  let { id, rule, backtest }: { id: string; rule: RuleDraft; backtest: LiveBacktest } = $props();
  const { result } = $derived(backtest.of(rule));

  const SHOWN = 3;
  const TITLES: Record<StopGroup, string> = {
    failed: 'In failed traces',
    passing: 'In passing traces',
    unscored: 'In traces with no outcome',
    unchecked: 'Could not be checked',
  };
  const unfolded = $state<Partial<Record<StopGroup, boolean>>>({});
</script>

<section
  class="stack stops"
  aria-label="What {rule.id} would have stopped"
  aria-busy={backtest.isStale}
>
  <div class="stack tight">
    <p aria-live="polite" class={{ 'small muted': !result }}>
      {#if result}
        <strong>
          It would have stopped {result.broken > 0 ? counted(result.broken, 'write') : 'no write'}.
        </strong>
        {#if result.refused > 0}The tool itself refused {whole(result.refused)} of them, so the rule adds
          nothing there.{/if}
        {#if result.right > 0}
          <span class="fault">
            {whole(result.right)} of them {result.right === 1 ? 'was' : 'were'} right, though the trace
            failed.
          </span>
        {/if}
      {:else if backtest.isStale}Trying it on the traces…
      {:else}Once the rule can run, the writes that it would have stopped appear here.{/if}
    </p>
    <progress class={{ idle: !backtest.isStale }} value={backtest.progress} aria-label="Share tried"
    ></progress>
  </div>
  {#if result}
    {#each Object.keys(TITLES) as StopGroup[] as group (group)}
      {const { total, first, callers } = $derived(result.stops[group])}
      {const share = $derived(
        group === 'failed' || group === 'passing' ? result[group] : undefined,
      )}
      {const shown = $derived(unfolded[group] ? first : first.slice(0, SHOWN))}
      {#if total > 0 || share?.n}
        <div class="stack tight small">
          <div class="row apart heading">
            <h3>{TITLES[group]} · {counted(total, 'write')}</h3>
            {#if share}
              <span class="muted">
                {whole(share.k)} of {counted(share.n, 'trace')}, {percent(share.k / share.n)}
                ({interval(share)})
              </span>
            {/if}
          </div>
          {#if share && callers < share.n}
            <p class="muted">
              This tool is called in {callers === 0 ? 'none' : `only ${whole(callers)}`} of those traces.
            </p>
          {/if}
          {#each shown as { trace, name, step, tool, detail, refused, wasRight } (`${trace} ${step}`)}
            <p class="stop">
              <a href={to.trace(id, trace, { step })}>{name}, step {step}</a>
              {#if refused}<span class="tag">refused by the tool</span>{/if}
              {#if wasRight}<span class="tag fault">this write was right</span>{/if}
              <span class="muted">{rule.tools[0] === tool ? '' : `${tool}: `}{detail}</span>
            </p>
          {/each}
          {#if shown.length < first.length}
            <p>
              <button class="link" onclick={() => (unfolded[group] = true)}>
                Show {whole(first.length - shown.length)} more
              </button>
            </p>
          {:else if first.length < total}
            <p class="muted">
              The other {whole(total - first.length)} are under Writes, once it is saved.
            </p>
          {/if}
        </div>
      {/if}
    {/each}
  {/if}
</section>

<style>
  .stops {
    gap: 0.75rem;
    padding: 1rem;
    border-radius: var(--radius);
    background: var(--page);
  }

  /* It stays beside the expression that is being typed. */
  @media (width >= 62rem) {
    .stops {
      position: sticky;
      top: 1rem;
    }
  }

  strong {
    font-weight: 600;
  }

  .idle {
    visibility: hidden;
  }

  .heading {
    row-gap: 0;
    padding-bottom: 0.25rem;
    border-bottom: 1px solid var(--line);
    font-variant-numeric: tabular-nums;
  }

  .stop {
    display: grid;
    justify-items: start;
    overflow-wrap: anywhere;
  }
</style>
