<!-- @component Why a set's traces failed, commonest cause first. Each figure opens its traces. -->
<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import { BASES, CAUSES, type Basis } from '../../../../engine/studies/audit/schema/diagnosis';
  import type { AuditOverview } from '../../../../engine/studies/audit/schema/report';
  import { to, type Query } from '../../../router.svelte';
  import { whole } from '../../../wording';
  import Expectations from './Expectations.svelte';
  import ToolErrors from './ToolErrors.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const { id, failed, causes, bases, dismissed, labels } = $derived(audit);

  const TOOLS_LISTED = 4;
  const linkTo = (query: Query): string => to.audit(id, { view: 'traces', ...query });
  const used = $derived((Object.keys(BASES) as Basis[]).filter((basis) => bases[basis] > 0));
</script>

{#if causes.length > 0 || dismissed > 0}
  <section class="card stack" aria-label="Causes">
    <div class="stack tight">
      <h2>Why they failed</h2>
      <p class="small muted">
        {#each used as basis (basis)}{counted(bases[basis], 'failure')}
          {bases[basis] === 1 ? 'was' : 'were'} compared with {BASES[basis]}.{/each}
        A trace counts under each cause that it has.
      </p>
    </div>
    <ol>
      {#each causes as { kind, traces, tools } (kind)}
        <li class={{ unexplained: kind === 'unexplained' }}>
          <strong class="number">{whole(traces)}</strong>
          <span class="bar" style:--share="{(100 * traces) / (failed?.k ?? 1)}%"></span>
          <div>
            <a href={linkTo({ cause: kind })}>{CAUSES[kind].title}</a>
            <p class="row small muted">
              {#each tools.slice(0, TOOLS_LISTED) as { tool, traces: count } (tool)}
                <a href={linkTo({ cause: kind, tool })}><code>{tool}</code> {whole(count)}</a>
              {/each}
              {#if tools.length > TOOLS_LISTED}and {counted(
                  tools.length - TOOLS_LISTED,
                  'more tool',
                )}{/if}
              {#if kind === 'unexplained'}
                <span>
                  The mistake may lie in what the agent said.
                  <a href={to.audit(id, { view: 'model', about: 'failures' })}>Ask a model</a>
                </span>
              {/if}
            </p>
          </div>
        </li>
      {/each}
    </ol>
    <p class="small muted">
      A <a href={to.audit(id, { view: 'rules' })}>rule</a> can stop a wrong write. It cannot bring
      about a missing one: for that, have a model
      <a href={to.audit(id, { view: 'model', about: 'lessons' })}>draw lessons for your prompt</a>.
    </p>
    {#if dismissed > 0}
      <p class="small">
        <a href={linkTo({ cause: 'dismissed' })}>{counted(dismissed, 'failure')} dismissed</a>
      </p>
    {/if}
  </section>
{/if}
{#if labels.length > 0}
  <section class="card row">
    <h2>Your labels</h2>
    {#each labels as { label, traces } (label)}
      <a class="button compact" href={linkTo({ label })}>{label} · {whole(traces)}</a>
    {/each}
  </section>
{/if}
{#if audit.errors.length > 0}<ToolErrors
    {id}
    errors={audit.errors}
    hasOutcomes={failed !== null}
  />{/if}
<Expectations {audit} />

<style>
  ol {
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: 3.5rem minmax(3rem, 12rem) minmax(60%, 1fr);
    align-items: baseline;
    gap: 1rem;
    padding-block: 0.625rem;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;

    @media (width < 40rem) {
      grid-template-columns: 2.5rem minmax(0, 1fr);

      .bar {
        display: none;
      }
    }
  }

  .bar {
    height: 0.625rem;
    border-radius: 3px;
    background: linear-gradient(to right, var(--fault) var(--share), var(--line) 0);
  }

  .unexplained .bar {
    background: linear-gradient(to right, var(--line-strong) var(--share), var(--line) 0);
  }

  .row {
    gap: 0.25rem 1rem;
  }

  .row > a:has(code) {
    color: inherit;

    &:not(:hover) {
      text-decoration: none;
    }
  }
</style>
