<!-- @component The checks side by side, since they promise different things and are never added up. -->
<script lang="ts">
  import { FLAGS, type FlagKind } from '../../../engine/gate/schema/findings';
  import type { Share } from '../../../engine/stats/schema';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { titleOfRules } from '../../../engine/studies/audit/schema/rules';
  import { route } from '../../router.svelte';
  import { interval, percent, whole } from '../../wording';
  import { stoppedTraces } from './rules/wording';

  let { audit }: { audit: AuditOverview } = $props();
  const { provenance, rules, review } = $derived(audit);

  const MOST_KINDS = 4;
</script>

{#snippet figure(share: Share, what: string)}
  <p>
    <span class="figure">{whole(share.k)}</span>
    of {whole(share.n)}
    {what}
    <span class="small muted rate">{percent(share.k / share.n)} ({interval(share)})</span>
  </p>
{/snippet}

{#snippet kinds(counts: [label: string, writes: number][])}
  {const found = $derived(counts.filter(([, n]) => n > 0).sort(([, a], [, b]) => b - a))}
  <p class="row">
    {#each found.slice(0, MOST_KINDS) as [label, n] (label)}
      <span class="tag fault">{label} · {whole(n)}</span>
    {/each}
    {#if found.length > MOST_KINDS}<span class="tag">{found.length - MOST_KINDS} more</span>{/if}
  </p>
{/snippet}

<div class="fields">
  <div class="stack tight">
    <h2 class="small">Your rules</h2>
    {#if rules}
      {@render figure(rules.traces, 'traces stopped')}
      {@render kinds(rules.byRule.map(({ id, broken }) => [id, broken]))}
      <p class="small muted">
        By <a href={route.with({ view: 'rules' })}>
          {titleOfRules(rules)}
        </a>{#if rules.failed.n + rules.passing.n > 0}: {stoppedTraces(rules)}{/if}.
      </p>
    {:else}
      <p class="small muted">
        None apply. <a href={route.with({ view: 'rules' })}>Write rules from your policy</a>, and
        see which writes they would have stopped.
      </p>
    {/if}
  </div>
  <div class="stack tight">
    <h2 class="small">Provenance</h2>
    {@render figure(provenance.writes, 'flagged')}
    {@render kinds(
      Object.entries(FLAGS).map(([kind, label]) => [label, provenance.byKind[kind as FlagKind]]),
    )}
    <p class="small muted">
      Where each argument came from. It cannot see a wrong choice among the user's own things.
    </p>
  </div>
  <div class="stack tight">
    <h2 class="small">Right object, by a model</h2>
    {#if review && review.wrong.n > 0}
      {@render figure(review.wrong, 'called wrong')}
      <p class="small muted">
        By {review.name}, which was unsure of {whole(review.unsure)}. Its accuracy has not been
        measured.
      </p>
    {:else}
      <p class="small muted">
        Not asked. <a href={route.with({ view: 'model' })}>See what it would cost</a>.
      </p>
    {/if}
  </div>
</div>

<style>
  .fields {
    gap: 1rem 2.5rem;
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }

  .figure {
    font-size: 1.5rem;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    letter-spacing: -0.02em;
  }

  .rate {
    white-space: nowrap;
  }

  .tag {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .row {
    gap: 0.25rem;
  }
</style>
